import { note } from "../core/blocks";
import { liveButtons, type Button } from "../core/buttons";
import { ACTOR, TARGET, type Block, type Posted, type Tone, type Who } from "../core/card";
import { isHidden, owns, plays } from "../core/lookups";
import { isSuperseded, responseTo } from "../core/responses";
import type { Scope } from "../core/scope";
import { undo } from "./undo";

/** `being` is absent when the name is withheld. */
type WhoView = { being?: string; name: string; portrait: string };

/** A card as one reader may see it, with the buttons that this reader can press. */
export type CardView = {
  id: string;
  kind: string;
  thread: string;
  title: string;
  actor?: WhoView;
  target?: WhoView;
  headline?: string;
  tone?: Tone;
  blocks: Block[];
  time: number;
  /** Who pressed; absent on a reminder. */
  by?: string;
  mine: boolean;
  byHand: boolean;
  visibility: NonNullable<Posted["visibility"]>;
  state: Posted["standing"] | "superseded";
  buttons: Button[];
  /** The names of those whom it waits for. */
  waitingFor: string[];
  inInbox: boolean;
};

export const isConcealed = (scope: Scope, { being, hidden }: Who): boolean =>
  !owns(scope, being) && (isHidden(scope, being) ?? hidden ?? false);

function whoView(scope: Scope, who: Who | undefined, unseen: string): WhoView | undefined {
  if (!who) return undefined;
  if (isConcealed(scope, who)) return { name: unseen, portrait: "" };
  const portrait = scope.memo(`portrait:${who.being}`, () => scope.face(who.being)?.portrait ?? "");
  return { being: who.being, name: who.name, portrait };
}

/** How much of a card's roll the viewer is shown. A blind roller sees only that a roll was made. */
export function sight(scope: Scope, { visibility = "public", by, roller }: Posted): "all" | "blind" | "none" {
  const mine = (roller ?? by?.id) === scope.viewer.id;
  if (visibility === "public") return "all";
  if (visibility === "self") return mine ? "all" : "none";
  if (scope.viewer.gm) return "all";
  if (!mine) return "none";
  return visibility === "blind" ? "blind" : "all";
}

function withNames<T>(value: T, actor = "", target = ""): T {
  if (typeof value === "string") {
    return value.replaceAll(ACTOR, () => actor).replaceAll(TARGET, () => target) as T;
  }
  if (Array.isArray(value)) return value.map((each: unknown) => withNames(each, actor, target)) as T;
  if (typeof value !== "object" || value === null) return value;
  return Object.fromEntries(
    Object.entries(value).map(([key, each]) => [key, withNames(each, actor, target)]),
  ) as T;
}

const BLIND: Block = note("Rolled blind: only the GM sees the result.");
const INCOMPLETE: Block = note(
  "The GM's half of this press never arrived, so its changes are missing. Undo it and press again.",
  "bad",
);

function present(scope: Scope, card: Posted): CardView | undefined {
  const seen = sight(scope, card);
  if (seen === "none") return undefined;
  const actor = whoView(scope, card.actor, "An unseen attacker");
  const target = whoView(scope, card.target, "Someone unseen");
  const named = [actor, target].filter((each) => each !== undefined);
  if (named.length > 0 && named.every(({ being }) => !being)) return undefined;

  const { offers, waitsFor, waitsForGm, blocks } = responseTo(scope, card);
  // A derived card hangs on a press that it does not stand for.
  const press = card.by && card.press;
  const incomplete = Boolean(press && scope.incomplete(press));
  const undoing = press ? [undo.offer({ press }, { label: "Undo", tucked: !incomplete })] : [];
  const buttons = liveButtons(scope, [...offers, ...undoing]);
  const shown =
    seen === "blind"
      ? { title: card.title, blocks: [BLIND] }
      : {
          title: card.title,
          headline: card.headline,
          tone: card.tone,
          blocks: [...card.blocks, ...blocks, ...(incomplete ? [INCOMPLETE] : [])],
        };
  const awaited = waitsFor.map((being) => {
    const known = [card.actor, card.target].find((each) => each?.being === being) ?? { being, name: "" };
    return isConcealed(scope, known) ? "the GM" : (scope.face(being)?.name ?? "the GM");
  });
  return {
    ...withNames({ ...shown, buttons }, actor?.name, target?.name),
    id: card.id,
    kind: card.kind,
    thread: card.thread,
    actor,
    target,
    time: card.time,
    by: card.by?.name,
    mine: card.by?.id === scope.viewer.id,
    byHand: card.byHand ?? false,
    visibility: card.visibility ?? "public",
    state: card.standing === "stands" && isSuperseded(scope, card) ? "superseded" : card.standing,
    waitingFor: [...new Set([...awaited, ...(waitsForGm ? ["the GM"] : [])])],
    inInbox:
      buttons.some(({ tucked }) => !tucked) &&
      ((waitsForGm && scope.viewer.gm) || waitsFor.some((being) => plays(scope, being))),
  };
}

export const cardView = (scope: Scope, id: string): CardView | undefined =>
  scope.memo(`cardView:${id}`, () => {
    const card = scope.card(id);
    return card && present(scope, card);
  });
