let collator: Intl.Collator | undefined;

/** Making the collator takes some milliseconds, which no program's start should pay. */
function byNumbers(one: string, other: string): number {
  collator ??= new Intl.Collator("en", { numeric: true });
  return collator.compare(one, other);
}

function parts(version: string): [release: string, preview: string] {
  const [release = "", ...preview] = version.split("-");
  return [release, preview.join("-")];
}

/** Negative if `one` comes first. 1.0.0-beta comes before 1.0.0. */
export function compareVersions(one: string, other: string): number {
  const [release, preview] = parts(one);
  const [otherRelease, otherPreview] = parts(other);
  return (
    byNumbers(release, otherRelease) ||
    Number(!preview) - Number(!otherPreview) ||
    byNumbers(preview, otherPreview)
  );
}

/** The highest release; a preview only if there is nothing else. */
export function latestOf<T extends { version: string }>(
  versions: readonly T[],
): T | undefined {
  const releases = versions.filter(({ version }) => !version.includes("-"));
  return (releases.length > 0 ? releases : versions)
    .toSorted((one, other) => compareVersions(one.version, other.version))
    .at(-1);
}
