import type { ModeRow } from "../../play/combat/mode-rows";
import type { CardView } from "../../play/log/card-view";

export const PUPIL = "Alder";

/** The pupil is this swordswoman, who is also strong enough to draw this bow. */
export const MODEL = "being/maud";
export const KIT = ["weapon/LBw75", "projectile/ArwStd"];

type Progress = { modes: ModeRow[]; cards: CardView[] };

/** A step with `done` asks for something, and sees when it has happened. */
export type Step = { title: string; text: string; tab: string; done?: (progress: Progress) => boolean };

const armed =
  (type: ModeRow["type"]) =>
  ({ modes }: Progress): boolean =>
    modes.some((mode) => mode.type === type && !mode.technique && !mode.unusable);

const posted =
  (wanted: string) =>
  ({ cards }: Progress): boolean =>
    cards.some(({ kind }) => kind === wanted);

export const STEPS: Step[] = [
  {
    title: `Meet ${PUPIL}`,
    text: "A practice character, thrown away when you leave. Gear lists what is carried, but only worn armour protects and only a held weapon strikes.",
    tab: "gear",
  },
  {
    title: "Take up the sword",
    text: "Under Held items, put the Broadsword in the right arm. Its strike modes appear, each with its own numbers.",
    tab: "combat",
    done: armed("melee"),
  },
  {
    title: "Roll an attack",
    text: "Tap Atk on a strike mode, then Roll. Blk blocks and CX counterstrikes; Dodge is under Skills. Hold a number, or Shift-click, to skip the dialog.",
    tab: "combat",
    done: posted("test"),
  },
  {
    title: "A bow takes both hands",
    text: "Put the Longbow in one arm, and the sheet says why it cannot shoot. Then put it in both.",
    tab: "combat",
    done: armed("missile"),
  },
  {
    title: "Roll the blow's force",
    text: "When a blow lands, tap its Impact. That is its force before armour.",
    tab: "combat",
    done: posted("damage"),
  },
  {
    title: "From hit to injury",
    text: `Now let ${PUPIL} take one. Tap + Injury and give an impact of 15. The dice find the location, and armour there is taken off.`,
    tab: "health",
    done: posted("injury"),
  },
  {
    title: "Who decides",
    text: "Those were assisted rolls: Gambeson adds up the numbers, and the table rules who won. In a fight on the map, Attack on a token's menu runs the whole exchange.",
    tab: "health",
  },
];
