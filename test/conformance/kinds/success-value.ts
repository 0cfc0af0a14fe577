import { successValue } from "../../../src/rules/tests/success-value";

export const run = ({ ml, level }) => successValue(ml, level);
