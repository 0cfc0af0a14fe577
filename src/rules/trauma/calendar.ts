/** The Vylarian Reckoning: twelve months of thirty days, counted from 1 Floralis 720. */

export const SECONDS = {
  second: 1,
  round: 5,
  minute: 60,
  hour: 3_600,
  watch: 14_400,
  day: 86_400,
  week: 864_000,
  month: 2_592_000,
  year: 31_104_000,
} as const;

export const MONTHS = [
  "Floralis",
  "Lusenar",
  "Murkas",
  "Taranis",
  "Vulcar",
  "Menaris",
  "Venuris",
  "Karnavar",
  "Morveth",
  "Thanaris",
  "Aetheris",
  "Janar",
] as const;

const FIRST_YEAR = 720;

/** The month counts from 0 and the day from 1. */
export type CalendarDate = Record<"year" | "month" | "day" | "hour" | "minute" | "second", number>;

export function dateOf(time: number): CalendarDate {
  const years = Math.floor(time / SECONDS.year);
  const intoYear = time - years * SECONDS.year;
  const count = (unit: number, within: number): number => Math.floor((intoYear % within) / unit);
  return {
    year: FIRST_YEAR + years,
    month: count(SECONDS.month, SECONDS.year),
    day: count(SECONDS.day, SECONDS.month) + 1,
    hour: count(SECONDS.hour, SECONDS.day),
    minute: count(SECONDS.minute, SECONDS.hour),
    second: count(SECONDS.second, SECONDS.minute),
  };
}

export const timeOf = ({ year, month, day, hour, minute, second }: CalendarDate): number =>
  (year - FIRST_YEAR) * SECONDS.year +
  month * SECONDS.month +
  (day - 1) * SECONDS.day +
  hour * SECONDS.hour +
  minute * SECONDS.minute +
  second;

const digits = (...parts: number[]): string => parts.map((part) => String(part).padStart(2, "0")).join(":");

/** "6 Lusenar 720 VR 14:05:00" */
export function formatTime(time: number): string {
  const { year, month, day, hour, minute, second } = dateOf(time);
  return `${day} ${MONTHS[month]} ${year} VR ${digits(hour, minute, second)}`;
}

/** "6 Lusenar 14:05" */
export function formatDate(time: number): string {
  const { month, day, hour, minute } = dateOf(time);
  return `${day} ${MONTHS[month]} ${digits(hour, minute)}`;
}

/** "5 days": the largest unit that fits, to the nearest whole. */
export function formatInterval(seconds: number): string {
  const unit = (["day", "hour", "minute"] as const).find((each) => seconds >= SECONDS[each]) ?? "second";
  const count = Math.round(seconds / SECONDS[unit]);
  return `${count} ${unit}${count === 1 ? "" : "s"}`;
}
