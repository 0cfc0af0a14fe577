import { Inbox as InboxIcon, ScrollText, Swords, Users } from "lucide-preact";
import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Status } from "../../play/core/link";
import { Tracker } from "../encounter/tracker";
import { TurnBar } from "../encounter/turn-bar";
import { Boundary, Screen, TabBar, type Tab } from "../kit";
import { useTopic } from "../link/hooks";
import { Announcer } from "../log/announcer";
import { Inbox } from "../log/inbox";
import { Log } from "../log/log";
import { Header } from "./header";
import { openSheet, openTab, tab, type TabId } from "./place";
import { useShortcuts } from "./shortcuts";

/** Turns to the inbox when something waits, but only while the panel is closed or just opening: never under a finger. */
function useOpeningTab(waiting: number | undefined, usual: TabId | undefined): void {
  const open = useTopic("surroundings")?.panelOpen;
  const wasOpen = useRef(false);
  useLayoutEffect(() => {
    if (waiting === undefined || open === undefined || !usual) return;
    if (waiting > 0 && !wasOpen.current) openTab("inbox");
    else if (!tab.peek()) tab.value = usual;
    wasOpen.current = open;
  }, [waiting, open, usual]);
}

/** The panel of an open campaign. */
export function Table({ status }: { status: Status }): VNode {
  const inbox = useTopic("inbox");
  const turn = useTopic("turn");
  useOpeningTab(inbox?.length, turn === undefined ? undefined : turn ? "fight" : "party");
  useShortcuts();

  const tabs: Tab<TabId>[] = [
    { id: "fight", label: "Fight", icon: Swords },
    { id: "inbox", label: "Inbox", icon: InboxIcon, count: inbox?.length },
    { id: "log", label: "Log", icon: ScrollText },
    { id: "party", label: "Party", icon: Users },
  ];
  const current = tab.value;
  return (
    <>
      <Screen
        page={current}
        header={<Header status={status} />}
        footer={
          <>
            <TurnBar />
            <TabBar label="Gambeson" tabs={tabs} current={current} onPick={openTab} />
          </>
        }
      >
        {current === "fight" && <Tracker onOpenSheet={openSheet} />}
        {current === "inbox" && <Inbox cards={inbox ?? []} />}
        {current === "log" && <Log gm={status.viewer.gm} />}
      </Screen>
      <Boundary what="The log">
        <Announcer />
      </Boundary>
    </>
  );
}
