import * as z from "zod/mini";
import type { Being } from "../../../rules/being/being";
import { byName } from "../../../rules/being/words";
import { mayRead } from "../../being/library";
import { refuse, Refusal } from "../../core/command";
import { activeBeings, isHidden, ownBeing, ownersOf } from "../../core/lookups";
import type { Scope } from "../../core/scope";

export const beingsInput = z._default(z.array(z.string()), []);

/** Ticked unless it is cleared. */
export const remindInput = z._default(z.boolean(), true);

export function living(being: Being): Being {
  return being.core.shock === "dead" ? refuse(`${being.name} is dead.`) : being;
}

/** What a check comes to, or why it is refused. */
export function attempt<T>(check: () => T): T | Refusal {
  try {
    return check();
  } catch (error) {
    if (error instanceof Refusal) return error;
    throw error;
  }
}

/** Checks each Being of a selection, passing over those that are refused. If all are, so is the press. */
export function eachOwned<T>(scope: Scope, ids: string[], check: (being: Being) => T): [T, ...T[]] {
  const beings = [...new Set(ids)].map((id) => ownBeing(scope, id));
  const results = beings.map((being) => attempt(() => check(living(being))));
  const [first, ...rest] = results.filter((result): result is T => !(result instanceof Refusal));
  if (first !== undefined) return [first, ...rest];
  throw results[0] ?? new Refusal("Choose a Being first.");
}

export const readBeing = (scope: Scope, id: string): Being =>
  (mayRead(scope, id) ? scope.being(id) : undefined) ?? refuse("That sheet is not open to you.");

export const isPlayers = (scope: Scope, being: Being): boolean => ownersOf(scope, being.id).length > 0;

/** A GM's Being that has fled or been left on another scene asks for nothing. With no scene, a named one still does. */
export const isPresent = (scope: Scope, id: string): boolean =>
  scope.memo(`present:${id}`, () => {
    if (ownersOf(scope, id).length > 0) return true;
    return scope.scene ? isHidden(scope, id) !== undefined : !scope.being(id)?.core.copyOf;
  });

/** The players' Beings, and for the GM their own that are present. */
export const presentBeings = (scope: Scope): Being[] =>
  scope.memo("presentBeings", () =>
    activeBeings(scope)
      .filter((being) => (scope.viewer.gm ? isPresent(scope, being.id) : isPlayers(scope, being)))
      .sort((a, b) => byName(a.name, b.name)),
  );
