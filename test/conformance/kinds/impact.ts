import { asLanded, impactFormula, impactModifier, impactTotal } from "../../../src/rules/combat/impact";

const source = ({ dice, die, modifier, aspect, armourReduction = 0, bleed = false }) => ({
  dice: dice ?? 0,
  die: die ?? 0,
  modifier: modifier ?? 0,
  aspect,
  reduction: armourReduction,
  bleed,
});

export const run = ({ mode, projectile, strength, advantages, rolls, ...flags }) => {
  const struck = impactFormula({
    mode: {
      ...source(mode),
      delivery: mode.delivery,
      perAdvantage: mode.impactPerAdvantage ?? 0,
      noStrength: mode.noStrength ?? false,
    },
    projectile: projectile ? source(projectile) : undefined,
    strength: strength ?? undefined,
    offHand: flags.offHand,
    rigidCover: flags.rigidCover,
    band: flags.pointBlank ? "pointBlank" : undefined,
  });
  const formula = asLanded(struck, { advantages, onLimb: flags.limbBlock });
  return {
    dice: formula.dice,
    die: formula.die || null,
    modifier: impactModifier(formula),
    aspect: formula.aspect,
    total: impactTotal(formula, rolls),
    armourReduction: formula.reduction,
    bleedBonus: formula.bleedBonus,
  };
};
