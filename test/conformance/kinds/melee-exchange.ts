import { judgeExchange } from "../../../src/rules/combat/exchange";

export const run = ({ missile, attack, defence }) => {
  const kind = defence.kind === "limb-block" ? "limbBlock" : defence.kind;
  const verdict = judgeExchange(missile, attack, kind, kind === "ignore" ? undefined : defence);
  return {
    margin: verdict.margin,
    attackerLands: verdict.attack.lands,
    defenderLands: verdict.defence.lands,
    onBlockingLimb: verdict.onBlockingLimb,
    attackerAdvantages: verdict.attack.advantages,
    defenderAdvantages: verdict.defence.advantages,
    breakCheck: verdict.breakCheck,
    attackerMishap: verdict.attack.mishap,
    defenderMishap: verdict.defence.mishap,
  };
};
