import { openPracticeTable } from "../../src/practice/open";
import { seatsFor, type RoomSeed } from "../../src/practice/room/seed";
import { PICTURES } from "./pictures";

async function seed(): Promise<RoomSeed> {
  const seats = seatsFor(["GM", "Maud", "Osric", "Wat", "Tansy"]);
  if (new URLSearchParams(location.search).has("empty"))
    return { seats, scenes: [{ name: "Road", items: [] }] };
  // Only whoever makes the room loads the game into this page.
  const { skirmish } = await import("./skirmish");
  return skirmish(seats);
}

await openPracticeTable(document.body, {
  manifest: "/manifest.json",
  pictures: Object.values(PICTURES),
  seed,
});
