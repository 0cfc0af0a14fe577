import type { Act } from "../../core/command";
import type { Scope } from "../../core/scope";
import { TABLE } from "../../core/table";
import { put, type Write } from "../../core/writes";

/** Named after the last move, so that two tabs moving the clock at once move it once. */
export const clockButton = (scope: Scope): string => `clock:${scope.clock.setBy}`;

export const moveClock = (scope: Scope, act: Act, to: number): Write =>
  put(TABLE, { ...scope.clock, now: to, setBy: act.press });
