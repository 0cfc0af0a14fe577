import { Channel } from "./channel";

/** A document that goes nowhere, for a throwaway campaign. */
export class LoneChannel extends Channel {
  constructor() {
    super();
    this.rejoin(new Uint8Array([0]));
    this.doc.on("update", () => this.changed());
    this.probe();
  }

  protected confirm(change: number): void {
    this.confirmed(change);
  }

  retire(): void {
    this.retired.value = true;
  }
}
