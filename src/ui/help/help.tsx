import { BookOpen, Compass } from "lucide-preact";
import type { VNode } from "preact";
import { Facts, Item, Row, Section } from "../kit";
import { useLink, useTopic } from "../link/hooks";
import { openPage, startTour } from "../panel/place";
import { SHORTCUTS } from "../panel/shortcuts";

const BASICS = [
  [
    "Nothing happens unasked",
    "No die is rolled for your character, and nothing is written on its sheet, until you or the GM press a button.",
  ],
  ["Tap an outlined number to roll it", "Hold it, or Shift-click, to skip the dialog."],
  [
    "Your inbox holds what waits for you",
    "The filled button uses the defaults that it names. The control beside it changes them.",
  ],
  ["Tap a dotted word", "It explains itself."],
];

export function Help(): VNode {
  const link = useLink();
  const map = useTopic("surroundings")?.host === "owlbear";
  return (
    <>
      <nav class="links" aria-label="Guides">
        {map && (
          <Item
            icon={Compass}
            detail="Five minutes with a practice character. Your campaign is untouched."
            onClick={() => startTour(link)}
          >
            Take the tour
          </Item>
        )}
        <Item
          icon={BookOpen}
          detail="The game's terms and abbreviations."
          onClick={() => openPage("glossary")}
        >
          Glossary
        </Item>
      </nav>
      <Section title="The basics">
        <ul>
          {BASICS.map(([title, detail]) => (
            <Row key={title} title={title} detail={detail} />
          ))}
        </ul>
      </Section>
      <Section title="Keys, once you have clicked in the panel">
        <div class="prose">
          <Facts facts={SHORTCUTS.map(({ key, does }) => [does, <kbd key={key}>{key.toUpperCase()}</kbd>])} />
        </div>
      </Section>
    </>
  );
}
