import { dateText } from "../../rules/time";

/** "6 Lusenar 14:05". */
export const shortDate = (time: number): string => dateText(time).replace(/\S+ VR (\d+:\d+):\d+$/, "$1");
