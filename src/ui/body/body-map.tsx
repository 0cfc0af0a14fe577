import "./body.css";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { MapLocation, MapZone } from "../../play/being/body-map";
import { labelOf } from "../../rules/being/words";
import { ASPECTS, type Aspect } from "../../rules/terms";
import { numberText } from "../../rules/tests/modifiers";
import { Breakdown, ChipButton, classes, Facts, SelectField } from "../kit";
import { useTopic } from "../link/hooks";
import { Diagram } from "./diagram";
import { impairmentText, locationsOf, partsOf } from "./drawing";
import { HumanFigure, isHuman } from "./human-figure";

function Key({ zones, protection }: { zones: MapZone[]; protection: boolean }): VNode {
  const impaired = partsOf(zones).filter(impairmentText);
  return (
    <ul class="body-key cluster secondary">
      {protection && locationsOf(zones).some(({ rigid }) => rigid) && (
        <li>
          <i class="body-rigid" /> Rigid armour
        </li>
      )}
      {impaired.map((part) => (
        <li key={part.code}>
          <i class={classes("body-swatch", part.impairment?.state)} /> {part.name} {impairmentText(part)}
        </li>
      ))}
    </ul>
  );
}

function Details({
  location: { name, protection, rigid, wounds = [] },
  aspect,
}: {
  location: MapLocation;
  aspect?: Aspect;
}): VNode {
  const hurts = wounds.map(({ name, level, bleeding }): [string, string] => [
    name,
    bleeding ? `${level}, bleeding` : level,
  ]);
  return (
    <div class="body-details stack">
      <p>
        <b>{name}</b>{" "}
        {protection && (
          <span class="secondary">
            {ASPECTS.map((each) => `${labelOf(each)} ${numberText(protection[each].value)}`).join(" · ")}
            {rigid && " · Rigid"}
          </span>
        )}
      </p>
      {aspect && protection && protection[aspect].modifiers.length > 0 && (
        <Breakdown breakdown={protection[aspect]} total={protection[aspect].value} />
      )}
      {hurts.length > 0 ? <Facts facts={hurts} /> : <p class="secondary">No open wound</p>}
    </div>
  );
}

/** A Being's wounds and impairment on its body, and with `protection` its armour against each aspect. */
export function BodyMap({
  being,
  protection = false,
}: {
  being: string;
  protection?: boolean;
}): VNode | null {
  const zones = useTopic("bodyMap", { being });
  const [chosen, setAspect] = useState<Aspect>("edged");
  const [picked, setPicked] = useState("");
  if (!zones || partsOf(zones).length === 0) return null;

  const aspect = protection ? chosen : undefined;
  const human = isHuman(zones);
  const Body = human ? HumanFigure : Diagram;
  const locations = locationsOf(zones);
  const location = locations.find(({ code }) => code === picked);
  const options = [
    { value: "", label: "Tap the figure, or choose" },
    ...locations.map(({ code, name }) => ({ value: code, label: name })),
  ];
  return (
    <div class="body-map stack padded">
      {protection && (
        <div class="cluster" role="group" aria-label="Show protection against">
          {ASPECTS.map((each) => (
            <ChipButton key={each} lit={each === aspect} onClick={() => setAspect(each)}>
              {labelOf(each)}
            </ChipButton>
          ))}
        </div>
      )}
      <Body zones={zones} pick="location" picked={picked} aspect={aspect} onPick={setPicked} />
      <Key zones={zones} protection={protection} />
      {human && <SelectField label="Look at" value={picked} options={options} onChange={setPicked} />}
      <div aria-live="polite">{location && <Details location={location} aspect={aspect} />}</div>
    </div>
  );
}
