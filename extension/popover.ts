import { connect } from "../src/frames/connect";
import { mountPopover } from "../src/ui/frames/popover";
import type { PopoverView } from "../src/ui/frames/view";

// The background frame puts all that is needed in the address, so a sheet opens without loading the SDK.
const query = new URLSearchParams(location.search);
mountPopover(connect(query.get("channel") ?? ""), JSON.parse(query.get("view") ?? "") as PopoverView);
