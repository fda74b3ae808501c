/** A published artifact names the files of its author's project. Here they are in the gene's folder. */
import { LRUCache } from "lru-cache";
import type { Gene } from "../project/genes.ts";
import { pinnedHash } from "../project/installed.ts";
import { placesOf } from "../registry/source-layout.ts";
import { readSource } from "../registry/source-section.ts";
import type { Failure, SourceLocation } from "../runtime/failure.ts";
import type { Artifact } from "../runtime/sandbox/jobs.ts";

const byArtifact = new LRUCache<string, Map<string, string>>({ max: 100 });

/** A place in a file that did not come along is dropped: that path may be another file of the user's. */
export function withInstalledPlaces<
  T extends Pick<Failure, "location" | "trace">,
>(root: string, { dir }: Gene, artifact: Artifact, error: T): T {
  if (!error.location && !error.trace) return error;
  if (pinnedHash(root, dir) !== artifact.hash) return error;
  let places = byArtifact.get(artifact.hash);
  if (!places) {
    const source = readSource(artifact.bytes);
    const placeOf = source && placesOf(source);
    const paths = [...(source?.files.keys() ?? [])];
    places = new Map(paths.map((path) => [path, placeOf?.(path) ?? path]));
    byArtifact.set(artifact.hash, places);
  }
  const move = (location: SourceLocation): SourceLocation[] => {
    const place = places.get(location.file);
    return place ? [{ ...location, file: `${dir}/${place}` }] : [];
  };
  return {
    ...error,
    location: error.location && move(error.location)[0],
    ...(error.trace && { trace: error.trace.flatMap(move) }),
  };
}
