import { materialProtection } from "../../catalogue/armour";
import type { Armour } from "../../rules/schema/gear";
import type { Tell } from "../report";

type Protection = Armour["protection"];

/** Upstream's library gives every piece these figures, whatever it is made of. */
const isPlaceholder = ({ blunt, edged, piercing, fire }: Protection): boolean =>
  blunt === 4 && edged === 8 && piercing === 5 && fire === 5;

/** What a piece with the placeholder figures would protect by its material, if that differs. */
export function protectionByMaterial({ name, protection }: Armour): Protection | undefined {
  if (!isPlaceholder(protection)) return undefined;
  const byMaterial = materialProtection(name.normalize("NFC").split(/[\s,]/, 1)[0] ?? "");
  return byMaterial && !isPlaceholder(byMaterial) ? byMaterial : undefined;
}

export function mendArmour(piece: Armour, byMaterial: boolean, tell: Tell): Armour {
  const protection = protectionByMaterial(piece);
  if (!protection) return piece;
  tell.repaired(
    byMaterial
      ? "Armour that protected 4/8/5/5 now has its material's figures."
      : "Armour protects 4/8/5/5 as written, whatever its material.",
  );
  return byMaterial ? { ...piece, protection } : piece;
}
