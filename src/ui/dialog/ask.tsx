import "./dialog.css";
import type { VNode } from "preact";
import { keyOf, type Question } from "../kit/press";
import { DieDialog } from "./die-dialog";
import { FormDialog } from "./form-dialog";
import { RefusalDialog } from "./refusal-dialog";

export function Ask({ question }: { question: Question }): VNode {
  switch (question.ask) {
    case "form":
      return <FormDialog key={keyOf(question.call)} {...question} />;
    case "die":
      return <DieDialog {...question} />;
    case "refusal":
      return <RefusalDialog {...question} />;
  }
}
