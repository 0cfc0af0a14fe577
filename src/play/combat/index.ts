import type { Subject } from "../core/subject";

export const combat = { commands: {}, queries: {} } satisfies Subject;
