import type { Subject } from "../core/subject";

export const injury = { commands: {}, queries: {} } satisfies Subject;
