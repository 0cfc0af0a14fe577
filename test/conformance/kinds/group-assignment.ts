import { assignGroups } from "../../../src/rules/encounter/groups";

export const run = ({ groups, joining }) => assignGroups(groups, joining);
