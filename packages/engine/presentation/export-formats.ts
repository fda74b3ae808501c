/** The forms in which the Arena's results can be exported. */
export const EXPORT_FORMAT_IDS = [
  "csv",
  "cases-csv",
  "markdown",
  "junit",
] as const;

export type ExportFormat = (typeof EXPORT_FORMAT_IDS)[number];

export const EXPORT_FORMATS: Record<
  ExportFormat,
  { title: string; ending: string }
> = {
  csv: { title: "the ranking as CSV", ending: ".csv" },
  "cases-csv": { title: "every case as CSV", ending: ".cases.csv" },
  markdown: { title: "a report as Markdown", ending: ".md" },
  junit: { title: "every case as JUnit XML", ending: ".xml" },
};
