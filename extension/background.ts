import OBR from "@owlbear-rodeo/sdk";
import { computed } from "@preact/signals-core";
import { localLink } from "../src/campaign/local-link";
import { openInBrowser } from "../src/campaign/network/browser";
import { Session } from "../src/campaign/session";
import { channelName } from "../src/frames/protocol";
import { serve } from "../src/frames/serve";
import type { Surroundings } from "../src/play/core/link";
import { tokensOf } from "../src/play/core/lookups";
import { answerExtensions } from "./api";
import { offerTokenMenu } from "./menu/register";
import { Popovers } from "./frames/popovers";
import { announce } from "./notices";
import { drawOverlays } from "./overlays/draw";
import { overlaysOf } from "./overlays/layout";
import { logFailure } from "./owlbear/failures";
import { writeQueue } from "./owlbear/queue";
import { followRoom } from "./owlbear/room";
import { keepStamped, tokenWriter, writeSceneNote } from "./owlbear/scene-writes";
import { followStage } from "./owlbear/stage";

async function start(): Promise<void> {
  const send = writeQueue();
  const [room, stage, connection] = await Promise.all([
    followRoom(send),
    followStage(),
    OBR.player.getConnectionId(),
  ]);
  const notify = (text: string): void => void send(() => OBR.notification.show(text)).catch(logFailure);

  const session = new Session(
    {
      ...room,
      roomId: OBR.room.id,
      server: location.origin,
      scene: stage.scene,
      patchTokens: tokenWriter(stage, send),
      setTheatre: (theatre) => writeSceneNote(stage, send, (note) => ({ ...note, theatre })),
      notify,
      storage: () => localStorage,
    },
    openInBrowser,
  );

  const channel = channelName(OBR.room.id, connection);
  const popovers = new Popovers(channel, stage);
  const hasScene = computed(() => stage.scene.value !== undefined);
  const link = localLink(session, {
    surroundings: computed((): Surroundings => ({
      host: "owlbear",
      theme: room.theme.value,
      hasScene: hasScene.value,
      selection: room.selection.value,
      panelOpen: room.panelOpen.value,
    })),
    services: {
      openSheet: (sheet) =>
        popovers.open(
          { show: "sheet", ...sheet },
          tokensOf(session.scope, sheet.being).find(({ hidden }) => !hidden),
        ),
      closeFrame: ({ frame }) => popovers.close(frame),
      pinFrame: ({ frame, pinned }) => popovers.pin(frame, pinned),
      selectToken: ({ token }) => OBR.player.select([token], true),
    },
  });

  serve(link, channel);
  keepStamped(stage, send, () => room.viewer.value.gm);
  offerTokenMenu(session, popovers, send);
  announce(link, room, send, notify);
  answerExtensions(session, connection, send);
  drawOverlays(
    stage,
    overlaysOf(
      () => session.scope,
      () => room.selection.value,
    ),
    send,
  );
}

OBR.onReady(() => void start());
