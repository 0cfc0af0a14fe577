import * as z from "zod/mini";
import { note } from "../core/blocks";
import { command, refuse } from "../core/command";
import { gmOnly } from "../core/lookups";

export const undo = command("undo", z.object({ press: z.string() }), (scope, { press }) => {
  gmOnly(scope, "undo");
  if (!scope.stands(press)) refuse("That has already been taken back.");
  return {
    form: () => ({
      title: "Undo",
      confirm: "Undo",
      danger: true,
      fields: [],
      preview: [note("This takes back the card and all that came of it. Other edits and the turn stay.")],
    }),
    mustAsk: true,
    run: () => ({ undo: press }),
  };
});
