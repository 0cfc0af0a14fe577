import { CREDIT } from "../../catalogue/credit";
import { dismissCard } from "../core/questions";
import type { Scope } from "../core/scope";
import type { Subject } from "../core/subject";
import { cardsById, inbox, logPage } from "./lists";
import { actions, dialog, entryActions } from "./menus";
import { namedInLog } from "./named";
import { sequel } from "./sequel";
import { changePrefs, changeSettings, settings } from "./settings";
import { undo } from "./undo";

export const log = {
  commands: { undo, dismissCard, changeSettings, changePrefs },
  queries: {
    inbox,
    log: logPage,
    cards: cardsById,
    sequel,
    namedInLog,
    credit: (): string => CREDIT,
    dialog,
    actions,
    entryActions,
    settings,
    now: (scope: Scope): number => scope.now,
  },
} satisfies Subject;
