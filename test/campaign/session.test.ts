import { expect, test } from "vitest";
import { changeSettings } from "../../src/play/log/settings";
import { newTable } from "../support/table";

test("a setting reaches a player who joins later", () => {
  const table = newTable();
  table.gm.press(changeSettings.call({ changes: { fate: "off" } }));
  const ann = table.player("Ann");
  expect(ann.session.state).toBe("open");
  expect(ann.scope.settings.fate).toBe("off");
  expect(ann.refusal(changeSettings.call({ changes: { fate: "everyone" } }))).toMatch(/Only the GM/);
});
