import type { Scope } from "../../core/scope";

export const hadTurn = (_scope: Scope, _being: string): boolean | undefined => undefined;
