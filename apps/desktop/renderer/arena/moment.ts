/** A time in the user's own zone and style. */
export function formatMoment(at: string): string {
  return new Date(at).toLocaleString(undefined, {
    dateStyle: "medium",
    timeStyle: "medium",
  });
}
