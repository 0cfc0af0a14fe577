import type { Subject } from "../core/subject";

export const encounter = { commands: {}, queries: {} } satisfies Subject;
