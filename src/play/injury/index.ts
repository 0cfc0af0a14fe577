import type { Subject } from "../core/subject";
import { amputationResponder, amputationTest } from "./amputation";
import { damageResponder, resolveInjury } from "./resolve-injury";

export const injury = {
  commands: { resolveInjury, amputationTest },
  queries: {},
  responders: [damageResponder, amputationResponder],
  unseenActor: "An unseen attacker",
  actions: (_scope, beings) =>
    beings.length === 1
      ? beings.map((being) => resolveInjury.offer({ being }, { label: "Resolve Injury", group: "Combat" }))
      : [],
} satisfies Subject;
