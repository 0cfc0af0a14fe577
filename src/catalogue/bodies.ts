import type { Body } from "../rules/schema/body";
import { newEntry } from "../rules/schema/entry";
import { TIERS } from "../rules/terms";
import { BODY_PLANS, type BodyPlan } from "./body-plans";
import { byInitial, protectionOf, rolesOf, type Protection } from "./notation";

export const bodyOf = (plan: BodyPlan, zoneWeights: number[], hide: Protection): Body =>
  newEntry("body", {
    id: "body",
    zones: BODY_PLANS[plan].map(([zone, zoneName, parts], index) => ({
      code: zone,
      name: zoneName,
      weight: zoneWeights[index],
      parts: parts.map(([part, partName, partWeight, roles, locations]) => ({
        code: part,
        name: partName,
        weight: partWeight,
        roles: rolesOf(roles),
        canHold: zone === "armszone",
        locations: locations.map(([code, name, weight, shock, tiers]) => ({
          code,
          name,
          weight,
          shock,
          bleeding: byInitial(TIERS, tiers[0]),
          amputability: byInitial(TIERS, tiers[1]),
          protection: protectionOf(hide),
        })),
      })),
    })),
  });

export const humanBody = (): Body => bodyOf("human", [1, 4, 4, 6], [0, 0, 0, 0]);
