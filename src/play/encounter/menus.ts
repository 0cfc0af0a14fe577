import { byName } from "../../rules/being/words";
import { attackOffers } from "../combat/offers";
import { allButtons, liveButtons, under, type Button } from "../core/buttons";
import type { Offer } from "../core/command";
import { owns } from "../core/lookups";
import type { Scope } from "../core/scope";
import { unbind } from "./binding";
import { moveToGroup, removeCombatant } from "./combatant";
import { promoteCopy } from "./copies";
import { fight } from "./fight";
import { joinFight, startFight } from "./joining";
import { faceOfToken, isUnbound, seenTokens } from "./selection";

const groupOffer = (tokens: string[]): Offer => moveToGroup.offer({ tokens }, { label: "Move to Group…" });

function tokenOffers(scope: Scope, tokens: string[]): Offer[] {
  const [token = ""] = tokens;
  return [
    ...under("Fight", [
      scope.encounter
        ? joinFight.offer({ tokens }, { label: "Join fight" })
        : startFight.offer({ tokens }, { label: "Start fight" }),
      groupOffer(tokens),
      removeCombatant.offer({ tokens }, { label: "Remove from fight" }),
    ]),
    ...under("Token", [
      ...(tokens.length === 1 ? [promoteCopy.offer({ token }, { label: "Promote to a named Being…" })] : []),
      unbind.offer({ tokens }, { label: "Unbind" }),
    ]),
  ];
}

/** Only what applies to these tokens. */
export const tokenActions = (scope: Scope, { tokens }: { tokens: string[] }): Button[] =>
  liveButtons(scope, tokenOffers(scope, tokens));

/** A row's menu, which only its owners have. Defences, Update and Remove are never in it. */
export function combatantMenu(scope: Scope, { token }: { token: string }): Button[] {
  const fighter = fight(scope)?.byToken.get(token);
  if (!fighter || !owns(scope, fighter.being)) return [];
  return allButtons(scope, [...attackOffers(token), ...(scope.viewer.gm ? [groupOffer([token])] : [])]).map(
    (button) => ({ ...button, group: undefined }),
  );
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
