import type { Picture } from "../../src/practice/room/seed";

const picture = (name: string, file: string): Picture => ({ name, url: `/tokens/${file}.svg` });

export const PICTURES = {
  sword: picture("Soldier", "sword"),
  bow: picture("Archer", "bow"),
  spear: picture("Guard", "spear"),
  herb: picture("Healer", "herb"),
  hood: picture("Bandit", "hood"),
  crossbow: picture("Crossbowman", "crossbow"),
  beast: picture("Wolf", "beast"),
  folk: picture("Villager", "folk"),
};
