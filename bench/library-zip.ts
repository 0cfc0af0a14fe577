import { strToU8, zipSync } from "fflate";
import { humanBody } from "../src/catalogue/bodies";
import { stockItems } from "../src/catalogue/items";
import { BOATHOOK, JERKIN, note, TROLL } from "../test/import/fixtures";

export const NOTES = 1_500;

const PROSE =
  "It is *plain*, well made and sold in any [[doc-towns#market|market town]] for a few pence.\n\n";

function human(): object {
  const { zones } = humanBody();
  const named = ({ code, name, weight }: { code: string; name: string; weight: number }) => ({
    shortcode: code,
    name,
    probWeight: weight,
  });
  const parts = zones.flatMap((zone) => zone.parts.map((part) => ({ part, bodyZoneCode: zone.code })));
  const structure = {
    zones: zones.map(named),
    parts: parts.map(({ part, bodyZoneCode }) => ({
      ...named(part),
      bodyZoneCode,
      roles: part.roles,
      canHoldItem: part.canHold,
    })),
    locations: parts.flatMap(({ part }) =>
      part.locations.map((each) => ({
        ...named(each),
        bodyPartCode: part.code,
        shockValue: each.shock,
        bleedingSusceptibility: each.bleeding,
        amputability: each.amputability,
        protectionBase: { ...each.protection },
      })),
    ),
  };
  const skills = stockItems()
    .filter(({ type }) => type === "skill")
    .slice(0, 8);
  const items = skills.map(({ code }) => ({
    type: "skill",
    shortcode: code,
    system: { masteryLevelBase: 40 },
  }));
  return { ...TROLL, sohl: { ...TROLL.sohl, body: { structure }, items } };
}

/** Made-up notes, mixed like the game's own library: of 15, one is a Being, one a weapon, three armour and the rest sundries. */
export function libraryZip(count: number): Uint8Array<ArrayBuffer> {
  const sundry = {
    type: "miscgear",
    description: "A useful thing.",
    sohl: { weight: 1, value: 2, durability: 7 },
  };
  const mix = [human(), BOATHOOK, JERKIN, JERKIN, JERKIN, ...Array<object>(10).fill(sundry)];
  const notes = Array.from({ length: count }, (_, index) => {
    const name = `Entry ${index}`;
    const unread = {
      id: `id${index}`,
      img: "icons/thing.svg",
      folder: "things",
      tags: ["made", "up"],
      aliases: [name],
    };
    const text = note(
      { ...unread, ...mix[index % mix.length], shortcode: `e${index}`, name: { full: name } },
      `# Looks {#appearance}\n\n${PROSE.repeat(12)}`,
    );
    return [`library/assets/content/${index}.md`, strToU8(text)];
  });
  return zipSync(Object.fromEntries(notes));
}
