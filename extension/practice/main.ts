import { openPracticeTable } from "../../src/practice/open";
import { seatsFor } from "../../src/practice/room/seed";
import { PICTURES } from "./pictures";

await openPracticeTable(document.body, {
  manifest: "/manifest.json",
  pictures: Object.values(PICTURES),
  seed: async () => ({ seats: seatsFor(["GM", "Player"]), scenes: [{ name: "Road", items: [] }] }),
});
