// A second extension, made of the SDK's documented calls alone, to show that the practice table is not shaped around Gambeson.
import OBR, { buildLabel, type Item, type Player, type Theme } from "@owlbear-rodeo/sdk";

const COUNT = "example.tally/count";
const WAVE = "example.tally/wave";

const countOf = (item: Item): number => Number(item.metadata[COUNT] ?? 0);

function watchCounted(show: (items: Item[]) => void): void {
  const update = (items: Item[]): void => show(items.filter(countOf));
  const read = async (ready: boolean): Promise<void> => update(ready ? await OBR.scene.items.getItems() : []);
  OBR.scene.items.onChange(update);
  OBR.scene.onReadyChange((ready) => void read(ready));
  void OBR.scene.isReady().then(read);
}

async function label(items: Item[]): Promise<void> {
  await OBR.action.setBadgeText(items.length > 0 ? String(items.length) : undefined);
  if (!(await OBR.scene.isReady())) return;
  const old = await OBR.scene.local.getItems((item) => COUNT in item.metadata);
  await OBR.scene.local.deleteItems(old.map(({ id }) => id));
  await OBR.scene.local.addItems(
    items.map((item) =>
      buildLabel()
        .name("Tally")
        .plainText(String(countOf(item)))
        .position(item.position)
        .attachedTo(item.id)
        .visible(item.visible)
        .metadata({ [COUNT]: true })
        .build(),
    ),
  );
}

function background(): void {
  const icon = "/practice/tally/icon.svg";
  void OBR.contextMenu.create({
    id: "example.tally/add",
    icons: [
      {
        icon,
        label: "Start a tally",
        filter: { every: [{ key: ["metadata", COUNT], value: undefined }], permissions: ["UPDATE"] },
      },
      { icon, label: "Add one", filter: { permissions: ["UPDATE"] } },
    ],
    onClick: (context) =>
      void OBR.scene.items.updateItems(context.items, (items) => {
        for (const item of items) item.metadata[COUNT] = countOf(item) + 1;
      }),
  });
  // The scene can close between any two calls, and the next one then fails.
  let drawing = Promise.resolve();
  watchCounted((items) => (drawing = drawing.then(() => label(items)).catch(console.warn)));
  OBR.broadcast.onMessage(WAVE, ({ data }) => void OBR.notification.show(`${String(data)} waves`));
}

function action(): void {
  const paint = (theme: Theme): void => void (document.body.style.color = theme.text.primary);
  void OBR.theme.getTheme().then(paint);
  OBR.theme.onChange(paint);

  const list = (players: Player[]): void =>
    document
      .querySelector("#party")
      ?.replaceChildren(`With ${players.map(({ name }) => name).join(", ") || "nobody"}`);
  void OBR.party.getPlayers().then(list);
  OBR.party.onChange(list);

  const row = (item: Item): Element =>
    Object.assign(document.createElement("li"), { textContent: `${item.name}: ${countOf(item)}` });
  watchCounted((items) => document.querySelector("ul")?.replaceChildren(...items.map(row)));

  const wave = async (): Promise<void> => OBR.broadcast.sendMessage(WAVE, await OBR.player.getName());
  document.querySelector("button")?.addEventListener("click", () => void wave());
}

OBR.onReady(new URLSearchParams(location.search).has("background") ? background : action);
