import type { Link } from "../../play/core/link";
import { mount } from "./mount";
import { Panel } from "../panel/panel";

export const mountPanel = (link: Link): void => mount(link, <Panel />);
