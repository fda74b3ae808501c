// Making a format takes many times as long as using one, and lists use them on every row.
const TIME = new Intl.DateTimeFormat(undefined, { timeStyle: "medium" });
const DATE_AND_TIME = new Intl.DateTimeFormat(undefined, {
  dateStyle: "short",
  timeStyle: "short",
});

export function startOfToday(): number {
  return new Date().setHours(0, 0, 0, 0);
}

/** The time of day for today, and otherwise the date as well. */
export function formatMoment(epochMs: number): string {
  const isToday = new Date(epochMs).setHours(0, 0, 0, 0) === startOfToday();
  return (isToday ? TIME : DATE_AND_TIME).format(epochMs);
}

export function formatFullMoment(at: string | number): string {
  return new Date(at).toLocaleString(undefined, {
    dateStyle: "medium",
    timeStyle: "medium",
  });
}
