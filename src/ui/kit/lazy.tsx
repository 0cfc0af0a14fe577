import type { ComponentType, FunctionComponent } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";

/** A component whose code is fetched when it is first drawn: `lazy(async () => (await import("./tab")).Tab)`. */
export function lazy<Props extends object>(
  load: () => Promise<ComponentType<Props>>,
): FunctionComponent<Props> {
  let Loaded: ComponentType<Props> | undefined;
  return function Lazy(props) {
    const [outcome, setOutcome] = useState<{ failed: boolean }>();
    useLayoutEffect(() => {
      if (Loaded) return;
      load().then(
        (component) => {
          Loaded = component;
          setOutcome({ failed: false });
        },
        () => setOutcome({ failed: true }),
      );
    }, []);
    if (outcome?.failed) throw new Error("It could not be fetched. Check the connection, or reload.");
    return Loaded ? <Loaded {...props} /> : null;
  };
}
