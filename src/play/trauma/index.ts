import type { Subject } from "../core/subject";

export const trauma = { commands: {}, queries: {} } satisfies Subject;
