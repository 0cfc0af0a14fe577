import { nextOrder } from "../../rules/being/being";
import type { CoveredLocation } from "../../rules/being/body";
import { derive, type Derived } from "../../rules/being/derive";
import { labelOf } from "../../rules/being/words";
import { openWoundsAt } from "../../rules/injury/site";
import { woundName, type Wound } from "../../rules/injury/wound";
import { newEntry } from "../../rules/schema/entry";
import type { Trauma } from "../../rules/schema/harm";
import { numberText, signed } from "../../rules/tests/modifiers";
import { levelLabel } from "../../rules/trauma/wounds";
import { freeCode } from "../being/codes";
import { ACTOR, type Block } from "../core/card";
import type { Act, Outcome } from "../core/command";
import { who } from "../core/lookups";
import type { Scope } from "../core/scope";
import { afterWrites, put, set, type Write } from "../core/writes";
import { aftermath } from "../trauma/aftermath";
import { injuryCard, type Struck } from "./cards";

/** A wound that is settled, and not yet shown or written. */
export type Injury = { victim: Derived; location: CoveredLocation; struck: Struck; wound: Wound };

function traumaOf(scope: Scope, act: Act, { victim, location, struck, wound }: Injury): Trauma {
  const name = woundName(location.name, struck.harm.aspect, wound.level);
  return newEntry("trauma", {
    id: act.newId(),
    order: nextOrder(victim.being),
    kind: "injury",
    name,
    code: freeCode(victim.being, { type: "trauma", code: "", name }),
    level: wound.level,
    aspect: struck.harm.aspect,
    location: location.code,
    treatmentModifier: struck.treatmentModifier,
    contracted: scope.now,
    bloodLossInterval: wound.bleeds ? scope.settings.bloodLossInterval : null,
  });
}

const compounded = ({ victim, location, wound }: Injury): Trauma | undefined =>
  wound.compounds ? openWoundsAt(victim, location.code)[wound.compounds.index] : undefined;

function woundWrites(act: Act, injury: Injury, trauma: Trauma): Write[] {
  const { victim, location, wound } = injury;
  const { id, core } = victim.being;
  const older = compounded(injury);
  const stump = () => newEntry("scar", { id: act.newId(), part: location.part.code, unusable: true });
  return [
    put(id, trauma),
    ...(older ? [set(id, older, { level: wound.compounds?.level })] : []),
    ...(wound.severed ? [put(id, stump())] : []),
    ...(wound.slain ? [set(id, core, { shock: "dead" })] : []),
  ];
}

function armourText({ location, struck, wound }: Injury): string {
  const armour = location.protection[struck.harm.aspect].value;
  const layers = location.armour.map(({ material, name }) => material || name).join(", ") || "None worn";
  const reduced = wound.protection === armour ? "" : `, reduced to ${numberText(wound.protection)}`;
  return `${layers}: ${numberText(armour)}${reduced}`;
}

const MISHAP_NOTES = {
  fumble: { none: "", test: "Fumble Test called for", automatic: "Fumbles, with no roll" },
  stumble: { none: "", test: "Stumble Test called for", automatic: "Stumbles, with no roll" },
};

function notesOn(injury: Injury, dropped: string | undefined, amputation: string | undefined): string[] {
  const { wound, struck } = injury;
  const older = compounded(injury);
  return [
    wound.slain && `${ACTOR} is slain`,
    amputation,
    wound.bleeds && "Bleeder",
    wound.shockModifier !== 0 && `Shock roll ${signed(wound.shockModifier)}`,
    MISHAP_NOTES.fumble[wound.fumble],
    MISHAP_NOTES.stumble[wound.stumble],
    older && `Compounds ${older.name} to ${levelLabel(wound.compounds?.level ?? null)}`,
    dropped && `Lets go of ${dropped}`,
    struck.treatmentModifier !== 0 && `Treatment ${signed(struck.treatmentModifier)}`,
  ].filter((note): note is string => Boolean(note));
}

function headlineOf({ location, struck, wound }: Injury): string {
  if (wound.level === 0) return `${location.name}: ${wound.glancing ? "glancing blow" : "no injury"}`;
  return `${woundName(location.name, struck.harm.aspect, wound.level)}, ${levelLabel(wound.level)}`;
}

/** The injury card, and the wound on the sheet if it is to be recorded. */
export function inflict(
  scope: Scope,
  act: Act,
  injury: Injury,
  amputation?: string,
): Required<Pick<Outcome, "cards" | "writes">> {
  const { victim, location, struck, wound } = injury;
  const { being } = victim;
  const trauma = struck.record && wound.level > 0 ? traumaOf(scope, act, injury) : undefined;
  const after = trauma && aftermath(scope, act, being, woundWrites(act, injury, trauma), struck.remind);
  const writes = after?.writes ?? [];
  const partNow = derive(afterWrites(being, writes), scope.now).parts.find(
    ({ code }) => code === location.part.code,
  );
  const notes = notesOn(injury, partNow?.holds ? undefined : location.part.holds?.name, amputation);
  const level = wound.level > 0 ? levelLabel(wound.level) : "No Injury";
  const facts: [string, string][] = [
    ["Zone", struck.trace],
    ["Location", location.name],
    ["Impact", `${struck.harm.impact} ${labelOf(struck.harm.aspect)}`],
    ["Armour Layers", armourText(injury)],
    ["Imp / IL / Shk", `${wound.effectiveImpact} / ${level} / ${wound.shockIndex}`],
  ];
  if (wound.level > 0) facts.push(["Sheet", trauma ? "Recorded" : "Not recorded"]);
  const noted: Block[] =
    notes.length > 0
      ? [{ show: "note", tone: wound.level > 0 ? "bad" : undefined, text: notes.join(" · ") }]
      : [];
  const { shockIndex, shockModifier, slain } = wound;
  const calls = slain ? ({ shock: "none", fumble: "none", stumble: "none" } as const) : wound;
  const card = injuryCard.card(
    {
      being: being.id,
      wound: trauma?.id ?? null,
      shockIndex,
      shockModifier,
      shock: calls.shock,
      fumble: calls.fumble,
      stumble: calls.stumble,
      slain,
    },
    {
      title: struck.zone,
      actor: who(scope, being),
      headline: headlineOf(injury),
      tone: wound.level > 0 ? "bad" : undefined,
      about: trauma && [trauma, compounded(injury)].flatMap((each) => each?.id ?? []),
      blocks: [...noted, { show: "facts", facts }, ...(after?.blocks ?? [])],
    },
  );
  return { cards: [card, ...(after?.cards ?? [])], writes };
}
