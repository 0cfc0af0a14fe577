import OBR from "@owlbear-rodeo/sdk";
import { connect } from "../src/frames/connect";
import { channelName } from "../src/frames/protocol";
import { mountPanel } from "../src/ui/frames/panel";

async function start(): Promise<void> {
  mountPanel(connect(channelName(OBR.room.id, await OBR.player.getConnectionId())));
}

OBR.onReady(() => void start());
