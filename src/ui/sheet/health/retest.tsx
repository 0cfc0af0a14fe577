import "./health.css";
import type { VNode } from "preact";
import { useTopic } from "../../link/hooks";
import { useSheet } from "../context";
import { NextTestLine } from "./next-test";

export function Retest(): VNode | null {
  const test = useTopic("health", { being: useSheet().being })?.next.find(({ retest }) => retest);
  return test ? <NextTestLine test={test} /> : null;
}
