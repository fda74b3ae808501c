/** One line of the soak's report. */
export interface Finding {
  name: string;
  /** What was measured, in words and figures. */
  figures: string;
  /** Each way in which its target was missed. */
  misses: string[];
}
