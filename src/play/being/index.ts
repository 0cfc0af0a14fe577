import type { Subject } from "../core/subject";

export const being = { commands: {}, queries: {} } satisfies Subject;
