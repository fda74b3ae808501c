import {
  eachMapping,
  originalPositionFor,
  TraceMap,
  type EncodedSourceMap,
} from "@jridgewell/trace-mapping";
import type { Failure, SourceLocation } from "../failure.ts";
import { BUNDLE_FILE } from "../guest/contract.ts";

/** The custom section that holds a gene's source map, without the sources. */
export const SOURCE_MAP_SECTION = "workbench.source-map";

const FRAME = new RegExp(
  `^\\s+at .*\\b${BUNDLE_FILE.replace(".", "\\.")}:(\\d+):(\\d+)\\)?$`,
  "gm",
);
const MOST_STACK_CHARACTERS = 16_000;
const MOST_TRACE_FRAMES = 8;

export function isPackageFile(file: string): boolean {
  return file.startsWith("node_modules/");
}

/** The bundler's own code, and the modules that stand in for Node's. */
const OUR_OWN_SOURCE = /^<|^node_modules\/node(-exports)?:/;

/** A `throw new …(…)` in a bundle. Lines count from 1, and columns from 0. */
export type ThrowSpan = [line: number, start: number, end: number];

type GeneMap = EncodedSourceMap & { x_throws?: ThrowSpan[] };

function parseMap(sourceMap: string): GeneMap {
  // Whatever else an artifact has here makes its first use throw.
  return JSON.parse(sourceMap) as GeneMap;
}

function locate(
  map: TraceMap,
  at: { line: number; column: number },
): SourceLocation | undefined {
  const { source, line, column } = originalPositionFor(map, at);
  if (!source || OUR_OWN_SOURCE.test(source)) return undefined;
  return { file: source, line, column: column + 1 };
}

export interface FunctionSource {
  name: string;
  location: SourceLocation;
}

/** Finds a function of the bundle, whose line and column start at 1, in the user's files or a package's. */
export function functionFinder(
  sourceMap: string | undefined,
): (name: string, line: number, column: number) => FunctionSource | undefined {
  if (!sourceMap) return () => undefined;
  const map = new TraceMap(parseMap(sourceMap));
  // The bundler numbers names that clash, and the map has only those that it changed.
  const renamed = new Map<string, string[]>();
  eachMapping(map, ({ source, originalLine, name }) => {
    const line = `${source}:${originalLine}`;
    if (name) renamed.set(line, [...new Set(renamed.get(line)).add(name)]);
  });
  return (name, line, column) => {
    const location = locate(map, {
      line: Math.max(1, line),
      column: Math.max(0, column - 1),
    });
    if (!location) return undefined;
    const written = renamed
      .get(`${location.file}:${location.line}`)
      ?.find(
        (old) => name.startsWith(old) && /^\d+$/.test(name.slice(old.length)),
      );
    return { name: written ?? name, location };
  };
}

function mapFrames(stack: string, sourceMap: string): SourceLocation[] {
  const parsed = parseMap(sourceMap);
  const map = new TraceMap(parsed);
  const frames: SourceLocation[] = [];
  for (const match of stack.slice(0, MOST_STACK_CHARACTERS).matchAll(FRAME)) {
    const at = {
      line: Number(match[1]),
      column: Math.max(0, Number(match[2]) - 1),
    };
    // QuickJS places a new error at the last name among its arguments.
    const span = parsed.x_throws?.findLast(
      ([line, start, end]) =>
        line === at.line && start <= at.column && at.column < end,
    );
    const place = locate(map, {
      line: at.line,
      column: span?.[1] ?? at.column,
    });
    const last = frames.at(-1);
    if (!place) continue;
    if (last?.file === place.file && last.line === place.line) continue;
    frames.push(place);
  }
  return frames;
}

/** Maps a QuickJS stack trace to the user's files. Their own line comes first. */
export function locateStack(
  stack: string,
  sourceMap: string | undefined,
): Pick<Failure, "location" | "trace"> {
  let frames: SourceLocation[];
  try {
    frames = sourceMap ? mapFrames(stack, sourceMap) : [];
  } catch {
    // Both come from the artifact, and a bad one must not hide the failure.
    return {};
  }
  const location = frames.find(({ file }) => !isPackageFile(file)) ?? frames[0];
  if (!location) return {};
  return { location, trace: frames.slice(0, MOST_TRACE_FRAMES) };
}
