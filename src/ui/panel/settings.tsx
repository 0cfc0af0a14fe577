import { CircleHelp, FileUp, Info, ShieldCheck, Smartphone } from "lucide-preact";
import type { VNode } from "preact";
import type { Prefs, Settings as Room } from "../../play/core/table";
import type { Visibility } from "../../rules/terms";
import { intervalText, SECONDS } from "../../rules/time";
import { Item, NumberField, Section, SelectField, Tick, usePress } from "../kit";
import { call, useTopic } from "../link/hooks";
import { DownloadBackup } from "../safety/backups";
import { openPage } from "./place";

type Flag<T> = { [Key in keyof T]: T[Key] extends boolean ? Key : never }[keyof T];

const OVERLAYS: [Flag<Prefs>, string][] = [
  ["showTurn", "Whose turn it is"],
  ["showGroups", "Groups"],
  ["showReach", "Reach"],
  ["showThreats", "Threats"],
  ["showMarkers", "Conditions"],
];

const VISIBLE_TO: { value: Visibility; label: string }[] = [
  { value: "public", label: "Public: everyone" },
  { value: "private", label: "Private: you and the GM" },
  { value: "blind", label: "Blind: only the GM" },
  { value: "self", label: "Self: only you" },
];

function Own({ prefs, map }: { prefs: Prefs; map: boolean }): VNode {
  const press = usePress();
  const change = (changes: Partial<Prefs>): unknown => press(call("changePrefs", { changes }));
  return (
    <>
      <Section title="For you">
        <div class="settings">
          <Tick
            label="Physical dice"
            hint="Roll your own dice and type what they show."
            value={prefs.physicalDice}
            onChange={(physicalDice) => change({ physicalDice })}
          />
          {map && (
            <Tick
              label="Mute notices"
              hint="No notices of results while the panel is closed."
              value={prefs.muted}
              onChange={(muted) => change({ muted })}
            />
          )}
          <SelectField
            label="Default visibility"
            options={VISIBLE_TO}
            value={prefs.visibility}
            onChange={(visibility) => change({ visibility })}
          />
        </div>
      </Section>
      {map && (
        <Section title="Show on your map">
          <div class="settings overlays">
            {OVERLAYS.map(([key, label]) => (
              <Tick
                key={key}
                label={label}
                value={prefs[key]}
                onChange={(shown) => change({ [key]: shown })}
              />
            ))}
          </div>
        </Section>
      )}
    </>
  );
}

type IntervalProps = {
  label: string;
  unit: "day" | "minute";
  seconds: number;
  onChange: (seconds: number) => unknown;
};

const Interval = ({ label, unit, seconds, onChange }: IntervalProps): VNode => (
  <NumberField
    label={`${label} (${unit}s)`}
    hint={seconds % SECONDS[unit] ? `About ${intervalText(seconds)}` : undefined}
    fractions
    min={0}
    max={10_000}
    value={Number((seconds / SECONDS[unit]).toPrecision(6))}
    onChange={(count) => onChange(Math.round(count * SECONDS[unit]))}
  />
);

function RoomRules({ room }: { room: Room }): VNode {
  const press = usePress();
  const change = (changes: Partial<Room>): unknown => press(call("changeSettings", { changes }));
  return (
    <Section title="For the whole table">
      <div class="settings fields">
        <Tick
          label="Record trauma"
          hint="Wounds and contagion go on the sheet unless unticked."
          value={room.recordTrauma}
          onChange={(recordTrauma) => change({ recordTrauma })}
        />
        <Tick
          label="Track projectiles"
          hint="Each shot in a fight spends one."
          value={room.trackProjectiles}
          onChange={(trackProjectiles) => change({ trackProjectiles })}
        />
        <SelectField
          label="Fate"
          value={room.fate}
          options={[
            { value: "players", label: "Players' characters" },
            { value: "everyone", label: "Everyone" },
            { value: "off", label: "Nobody" },
          ]}
          onChange={(fate) => change({ fate })}
        />
        <SelectField
          label="Aimed strikes"
          value={room.aimedStrikes}
          options={[
            { value: "zoneDie", label: "Zone Die: may stray and miss" },
            { value: "drift", label: "Drift: strays to a neighbour" },
          ]}
          onChange={(aimedStrikes) => change({ aimedStrikes })}
        />
        <Interval
          label="Healing interval"
          unit="day"
          seconds={room.healingInterval}
          onChange={(healingInterval) => change({ healingInterval })}
        />
        <Interval
          label="Blood-loss interval"
          unit="minute"
          seconds={room.bloodLossInterval}
          onChange={(bloodLossInterval) => change({ bloodLossInterval })}
        />
      </div>
    </Section>
  );
}

export function Settings(): VNode {
  const settings = useTopic("settings");
  const gm = useTopic("status")?.viewer.gm;
  const map = useTopic("surroundings")?.host === "owlbear";
  return (
    <>
      <nav class="links" aria-label="More">
        {gm && <DownloadBackup />}
        <Item icon={ShieldCheck} onClick={() => openPage("safety")}>
          {gm ? "Backups and keys" : "Backups"}
        </Item>
        <Item icon={FileUp} onClick={() => openPage("import")}>
          Import from Foundry
        </Item>
        {map && (
          <Item icon={Smartphone} onClick={() => openPage("companion")}>
            Open on your phone
          </Item>
        )}
        <Item icon={CircleHelp} onClick={() => openPage("help")}>
          Help
        </Item>
        <Item icon={Info} onClick={() => openPage("about")}>
          About
        </Item>
      </nav>
      {settings && <Own prefs={settings.prefs} map={map} />}
      {settings && gm && <RoomRules room={settings.room} />}
    </>
  );
}
