type Charged = { charges: number | null; maxCharges: number | null };

/** Null when there is no end to them. */
export const chargesLeft = ({ charges, maxCharges }: Charged): number | null =>
  maxCharges === null ? null : charges;

export const hasCharge = (charged: Charged): boolean => (chargesLeft(charged) ?? 1) > 0;

/** "2/3", "2" with no cap, "∞", or "✕" where charges are not used. */
export function chargesText({ charges, maxCharges }: Charged): string {
  if (maxCharges === null) return "✕";
  if (charges === null) return "∞";
  return maxCharges === 0 ? String(charges) : `${charges}/${maxCharges}`;
}
