import { CONDITION_LABELS, markersOf } from "../../rules/encounter/conditions";
import { cellsReached, feetPerCell } from "../../rules/encounter/distance";
import { canThreaten } from "../../rules/encounter/threat";
import type { Scope } from "../core/scope";
import { alliesOf, engagementOf } from "./engagement";
import type { Face } from "./face";
import { fight, isSeen, type Fighter } from "./fight";
import { faceOfToken, seenTokens } from "./selection";
import { sideOf, type Side } from "./sides";

/** What is drawn on one token. */
export type Overlay = {
  token: string;
  /** A numbered copy's name, which its token's own label cannot give. */
  label: string | null;
  markers: string[];
  group: Side | null;
  current: boolean;
  /** How many cells beyond its edge it threatens; only on the selection. */
  reach: number | null;
  /** The tokens that threaten it; only on the selection. */
  threats: string[];
};

const tokenIds = (fighters: Fighter[]): string[] => fighters.map(({ token }) => token);

/** All that the viewer has chosen to see on the map. A player gets nothing for a hidden token. */
export function map(scope: Scope, { selection }: { selection: string[] }): Overlay[] {
  const { scene, prefs } = scope;
  const now = fight(scope);
  return (scene?.tokens ?? []).flatMap((token): Overlay[] => {
    const face = token.hidden && !scope.viewer.gm ? undefined : faceOfToken(scope, token);
    if (!scene || !face) return [];
    const fighter = now?.byToken.get(token.id);
    const chosen = selection.includes(token.id) && !scene.theatre ? fighter : undefined;
    const markers = prefs.showMarkers ? markersOf((fighter ?? face).conditions) : [];
    return [
      {
        token: token.id,
        label: token.template ? face.name : null,
        markers: markers.map((marker) => CONDITION_LABELS[marker]),
        group: prefs.showGroups && now && fighter ? sideOf(now, fighter) : null,
        current: prefs.showTurn && fighter !== undefined && fighter === now?.current,
        reach:
          prefs.showReach && chosen && canThreaten(chosen)
            ? cellsReached(chosen.reach ?? 0, feetPerCell(scene.grid))
            : null,
        threats: prefs.showThreats && chosen ? tokenIds(engagementOf(scope, chosen).threats) : [],
      },
    ];
  });
}

export type TokenFacts = {
  token: string;
  inFight: boolean;
  group: string | null;
  /** Token ids, in turn order. */
  allies: string[];
  threats: string[];
  face: Face;
};

/** For other extensions. A token that is unbound, gone or hidden from the viewer answers alike: null. */
export function tokenFacts(scope: Scope, { token }: { token: string }): TokenFacts | null {
  const [placed] = seenTokens(scope, [token]);
  const face = placed && faceOfToken(scope, placed);
  if (!face) return null;
  const fighter = fight(scope)?.byToken.get(token);
  if (!fighter) return { token, inFight: false, group: null, allies: [], threats: [], face };
  return {
    token,
    inFight: true,
    group: fighter.group,
    allies: tokenIds(alliesOf(scope, fighter).filter((ally) => isSeen(scope, ally))),
    threats: tokenIds(engagementOf(scope, fighter).threats),
    face,
  };
}
