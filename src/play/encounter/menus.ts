import { isReadyCharacter } from "../../catalogue/people";
import { matchesSearch } from "../../rules/being/words";
import { libraryRows } from "../being/library";
import { BASIC_FOLK } from "../being/lifecycle";
import { allButtons, liveButtons, type Button } from "../core/buttons";
import type { Offer } from "../core/command";
import { owns, tokensOf } from "../core/lookups";
import type { Scope } from "../core/scope";
import { SHELF } from "../core/table";
import { bind, isUnbound, unbind } from "./binding";
import { moveToGroup, removeCombatant } from "./combatant";
import { promoteCopy } from "./copies";
import { fight } from "./fight";
import { joinFight, startFight } from "./joining";
import { byName, faceOfToken, seenTokens } from "./selection";

const groupOffer = (tokens: string[]): Offer => moveToGroup.offer({ tokens }, { label: "Move to Group…" });

function tokenOffers(scope: Scope, tokens: string[]): Offer[] {
  const [only = ""] = tokens;
  return [
    scope.encounter
      ? joinFight.offer({ tokens }, { label: "Join fight" })
      : startFight.offer({ tokens }, { label: "Start fight" }),
    groupOffer(tokens),
    removeCombatant.offer({ tokens }, { label: "Remove from fight" }),
    ...(tokens.length === 1
      ? [promoteCopy.offer({ token: only }, { label: "Promote to a named Being…" })]
      : []),
    unbind.offer({ tokens }, { label: "Unbind" }),
  ].map((offer) => ({ ...offer, group: "Token" }));
}

/** Only what applies to these tokens. */
export const tokenActions = (scope: Scope, { tokens }: { tokens: string[] }): Button[] =>
  liveButtons(scope, tokenOffers(scope, tokens));

/** A row's menu, which only its owners have. Defences, Update and Remove are never in it. */
export function combatantMenu(scope: Scope, { token }: { token: string }): Button[] {
  const fighter = fight(scope)?.byToken.get(token);
  if (!fighter || !owns(scope, fighter.being)) return [];
  return allButtons(scope, scope.viewer.gm ? [groupOffer([token])] : []);
}

export type SceneToken = {
  id: string;
  name: string;
  picture: string;
  hidden: boolean;
  unbound: boolean;
  being: string | null;
  fighting: boolean;
};

/** The scene's tokens, so that the panel can do all that their menu does. */
export const sceneTokens = (scope: Scope): SceneToken[] =>
  seenTokens(scope, scope.scene?.tokens.map(({ id }) => id) ?? [])
    .map((token) => {
      const face = faceOfToken(scope, token);
      return {
        id: token.id,
        name: face?.name ?? (token.name || "Unnamed token"),
        picture: token.picture,
        hidden: token.hidden,
        unbound: isUnbound(scope, token),
        being: face?.id ?? null,
        fighting: fight(scope)?.byToken.has(token.id) ?? false,
      };
    })
    .sort((a, b) => byName(a.name, b.name));

const MOST_FROM_LIBRARY = 30;

/** One tap for each thing that these tokens could be. Those named like the token come first, then those with no token yet. */
export function bindChoices(
  scope: Scope,
  { tokens, search }: { tokens: string[]; search: string },
): Button[] {
  const unbound = seenTokens(scope, tokens).filter((token) => isUnbound(scope, token));
  const [first] = unbound;
  if (!first) return [];
  const single = unbound.length === 1;
  const namesake = ({ name }: { name: string }): number =>
    Number(name.toLowerCase() === first.name.trim().toLowerCase());
  const placed = ({ id }: { id: string }): number => Number(tokensOf(scope, id).length > 0);

  const own = scope.beingIds
    .flatMap((id) => (id !== SHELF && owns(scope, id) && scope.being(id)) || [])
    .filter(
      ({ name, core }) =>
        !core.archived && !core.copyOf && (single || core.template) && matchesSearch(name, search),
    )
    .sort((a, b) => namesake(b) - namesake(a) || placed(a) - placed(b) || byName(a.name, b.name))
    .map((being) => {
      const { id, name, core } = being;
      const detail = core.template
        ? "Each token is a numbered copy"
        : placed(being)
          ? "Already on this scene"
          : undefined;
      return bind.offer(
        { tokens, being: id },
        { label: name, detail, group: core.template ? "Templates" : "Characters" },
      );
    });

  const stock = libraryRows(scope, ["being"])
    .filter(
      ({ key, name, note }) =>
        key.startsWith("being/") && key !== BASIC_FOLK && matchesSearch(`${name} ${note}`, search),
    )
    .sort((a, b) => namesake(b) - namesake(a))
    .slice(0, MOST_FROM_LIBRARY)
    .map(({ key, code, name, note }) =>
      bind.offer(
        { tokens, from: key, numbered: scope.viewer.gm && !isReadyCharacter(code) },
        { label: name, detail: note, group: "From the library" },
      ),
    );

  const label = single ? `New Being: ${first.name || "Basic Folk"}` : `${unbound.length} new Beings`;
  return [
    bind.offer({ tokens }, { label, detail: "Basic Folk, with the token's name and picture" }),
    ...own,
    ...stock,
  ];
}
