import type { VNode } from "preact";
import type { HarmRow } from "../../../play/trauma/views/health";
import { intervalText, SECONDS } from "../../../rules/time";
import { levelLabel } from "../../../rules/trauma/wounds";

const PLOT = { left: 44, right: 312, top: 10, bottom: 90 };
const LEVELS = [0, 1, 2, 3, 4, 5];

/** A wound's level over time, as steps. */
export function LevelChart({ history }: Pick<HarmRow, "history">): VNode | null {
  const [first] = history;
  if (!first) return null;
  const span = Math.max(SECONDS.day, ...history.map(({ time }) => time - first.time));
  const x = (time: number): number => PLOT.left + ((time - first.time) / span) * (PLOT.right - PLOT.left);
  const y = (level: number): number => PLOT.bottom - (Math.min(level, 5) / 5) * (PLOT.bottom - PLOT.top);
  const steps = history.map(({ time, level }) => `H${x(time)}V${y(level)}`).join("");
  const changes = history.filter(({ level }, index) => level !== history[index - 1]?.level);
  const story = changes.map(({ time, level }) =>
    time === first.time ? levelLabel(level) : `${levelLabel(level)} after ${intervalText(time - first.time)}`,
  );
  return (
    <svg
      class="level-chart"
      viewBox="0 0 320 108"
      role="img"
      aria-label={`Level over time: ${story.join(", ")}`}
    >
      {LEVELS.map((level) => (
        <g key={level}>
          <line x1={PLOT.left} x2={PLOT.right} y1={y(level)} y2={y(level)} />
          <text x={PLOT.left - 8} y={y(level) + 3} text-anchor="end">
            {levelLabel(level)}
          </text>
        </g>
      ))}
      <path d={`M${PLOT.left} ${y(first.level)}${steps}`} />
      {changes.map(({ time, level }, index) => (
        <circle key={index} cx={x(time)} cy={y(level)} r={3.5} />
      ))}
      <text x={PLOT.left} y={105}>
        Wounded
      </text>
      <text x={PLOT.right} y={105} text-anchor="end">
        {intervalText(span)} on
      </text>
    </svg>
  );
}
