import { expect, test } from "vitest";
import { startServer } from "../support/server";
import { awarenessMessage, connect, eventually, forThisTest, newKey, stockClient } from "./client";

test("awareness reaches those present and newcomers, and is cleared when its socket dies", async () => {
  const [server, key] = [await forThisTest(startServer()), newKey()];
  const early = await stockClient(server, key);
  const phone = await connect(server, key);
  phone.send(awarenessMessage(7, 1, '{"name":"Wat"}'));
  await eventually(() => early.awareness.getStates().get(7)).toEqual({ name: "Wat" });
  const late = await stockClient(server, key);
  expect(late.awareness.getStates().get(7)).toEqual({ name: "Wat" });
  phone.socket.terminate();
  for (const { awareness } of [early, late]) {
    await expect.poll(() => awareness.getStates().has(7), { timeout: 10_000 }).toBe(false);
  }
});

test("a socket that stops answering pings is dropped", async () => {
  const [server, key] = [await forThisTest(startServer({ heartbeatMs: 300 })), newKey()];
  const watcher = await connect(server, key);
  const asleep = await connect(server, key, { autoPong: false });
  asleep.send(awarenessMessage(7, 1, "{}"));
  expect(await asleep.closed).toMatchObject({ code: 1006 });
  await eventually(() => watcher.heard).toEqual(["awareness", "awareness"]);
  expect(await watcher.saved()).toBe("saved");
});

test("a client that reconnects is seen again before its next renewal", async () => {
  const [server, key] = [await forThisTest(startServer()), newKey()];
  const [watcher, phone] = [await stockClient(server, key), await stockClient(server, key)];
  const seen = () => watcher.awareness.getStates().has(phone.doc.clientID);
  phone.awareness.setLocalState({ name: "Wat" });
  await eventually(seen).toBe(true);
  phone.disconnect();
  await eventually(seen).toBe(false);
  phone.connect();
  await expect.poll(seen, { timeout: 10_000 }).toBe(true);
});

test("a lone client hears its own awareness, which is what keeps a stock client connected", async () => {
  const client = await connect(await forThisTest(startServer()), newKey());
  client.send(awarenessMessage(7, 1, "{}"));
  client.send(awarenessMessage(7, 1, "{}"));
  await client.saved();
  expect(client.heard).toEqual(["awareness", "saved 1"]);
});
