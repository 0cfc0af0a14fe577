import "./panel.css";
import type { VNode } from "preact";
import type { Status } from "../../play/core/link";
import { useTopic } from "../link/hooks";
import { Pages } from "./pages";
import { Table } from "./table";
import { Outdated, Starting, Welcome } from "./welcome";

function Campaign({ status }: { status: Status }): VNode {
  switch (status.campaign) {
    case "starting":
      return <Starting />;
    case "none":
    case "locked":
    case "unreadable":
      return <Welcome status={status} />;
    case "newer":
      return <Outdated />;
    case "open":
      return <Table status={status} />;
  }
}

export function Panel(): VNode {
  const status = useTopic("status");
  if (!status) return <Starting />;
  return (
    <>
      <Campaign status={status} />
      <Pages />
    </>
  );
}
