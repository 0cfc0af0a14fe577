import type { Subject } from "../core/subject";

export const tests = { commands: {}, queries: {} } satisfies Subject;
