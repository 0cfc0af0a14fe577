// The least that a shared card can be: a stock client that shows what any other has put in a map.
import { WebsocketProvider } from "y-websocket";
import * as Y from "yjs";

const cards = new Y.Doc().getMap<string>("cards");
const provider = new WebsocketProvider(location.hash.slice(1), "bare", cards.doc!, { disableBc: true });
const button = Object.assign(document.createElement("button"), { textContent: "Press" });
button.onclick = () => cards.set(`${cards.size}`, "A card".padEnd(500));
cards.observe(() => document.body.append(document.createElement("article")));
provider.once("sync", () => document.body.append(button));
