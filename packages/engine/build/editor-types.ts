/**
 * Declares the sandbox's globals for the editor, and no others. The text comes
 * from TypeScript's own libraries, with its documentation.
 */
import ts from "typescript";
import { GLOBAL_SCRIPTS } from "../runtime/guest/global-scripts.ts";
import {
  isType,
  nameOf,
  parse,
  print,
  readDeclarations,
} from "./declarations.ts";
import { nodeTypes } from "./node-types.ts";
import { shippedPackageTypes } from "./shipped-packages.ts";

const LANGUAGE_LIBS = [
  "es2025",
  "esnext.array",
  "esnext.collection",
  "esnext.disposable",
  "esnext.error",
  "esnext.typedarrays",
];

/** Parts of the language that QuickJS lacks. Their types stay; their values go. */
const MISSING = ["Intl", "Atomics"];

/** Web globals that QuickJS has by itself. */
const BUILT_IN = ["atob", "btoa", "queueMicrotask", "DOMException"];

/** Where the sandbox has less than a browser, or what no browser has. */
const OUR_OWN = `
declare var self: typeof globalThis;
declare var InternalError: ErrorConstructor;
interface Performance { now(): number; readonly timeOrigin: number }
declare var performance: Performance;
interface ErrorConstructor { captureStackTrace(target: object, above?: Function): void; stackTraceLimit: number }
declare var global: typeof globalThis;
declare namespace NodeJS {
  interface Timeout { ref(): this; unref(): this; hasRef(): boolean; refresh(): this; close(): this; [Symbol.toPrimitive](): number }
  interface Log { readonly fd: number; readonly isTTY: boolean; write(chunk: string | Uint8Array, done?: () => void): boolean }
  interface Process {
    readonly platform: string;
    readonly arch: string;
    readonly version: string;
    readonly versions: Record<string, string | undefined>;
    argv: string[];
    env: Record<string, string | undefined>;
    cwd(): string;
    nextTick<A extends unknown[]>(callback: (...values: A) => void, ...values: A): void;
    hrtime: { (since?: [number, number]): [number, number]; bigint(): bigint };
    uptime(): number;
    /** Writes to the gene's log. */
    stdout: Log;
    /** Writes to the gene's log. */
    stderr: Log;
    emitWarning(warning: string | Error): void;
  }
}
declare var process: NodeJS.Process;
declare function setTimeout<A extends unknown[]>(callback: (...values: A) => void, delay?: number, ...values: A): NodeJS.Timeout;
declare function setTimeout(callback: (value: void) => void, delay?: number): NodeJS.Timeout;
declare function setInterval<A extends unknown[]>(callback: (...values: A) => void, delay?: number, ...values: A): NodeJS.Timeout;
declare function setImmediate<A extends unknown[]>(callback: (...values: A) => void, ...values: A): NodeJS.Timeout;
declare function setImmediate(callback: (value: void) => void): NodeJS.Timeout;
declare function clearTimeout(timer: NodeJS.Timeout | number | undefined): void;
declare function clearInterval(timer: NodeJS.Timeout | number | undefined): void;
declare function clearImmediate(timer: NodeJS.Timeout | undefined): void;
/** The second argument of \`express\`. */
interface GeneContext {
  /** Rotifer's form of \`fetch\`, which posts by default. The phenotype must allow the host. */
  gatewayFetch(url: string | URL, init?: RequestInit): Promise<{ status: number; headers: Record<string, string>; body: string; isTruncated: boolean }>;
}
declare function structuredClone<T>(value: T, options?: { transfer?: ArrayBuffer[] }): T;
`;

function readLib(lib: string): ts.SourceFile {
  return readDeclarations(`typescript/lib/lib.${lib}.d.ts`);
}

/** The statements of some libraries, and of those that they refer to. */
function statementsOf(
  libs: string[],
  seen = new Set<string>(),
): ts.Statement[] {
  return libs.flatMap((lib) => {
    if (seen.has(lib)) return [];
    seen.add(lib);
    const file = readLib(lib);
    const referred = file.libReferenceDirectives.map(
      ({ fileName }) => fileName,
    );
    return [...statementsOf(referred, seen), ...file.statements];
  });
}

function printLanguage(statement: ts.Statement): string {
  if (isType(statement) || !MISSING.includes(nameOf(statement)))
    return print(statement);
  if (
    !ts.isModuleDeclaration(statement) ||
    !statement.body ||
    !ts.isModuleBlock(statement.body)
  )
    return "";
  const types = statement.body.statements
    .filter(isType)
    .map((one) => print(one));
  return `declare namespace ${nameOf(statement)} {\n${types.join("")}}\n`;
}

/** A library that is a module cannot be joined with others, so it stays apart. */
function splitModules(statements: ts.Statement[]): {
  scripts: ts.Statement[];
  modules: string[];
} {
  const inModule = (statement: ts.Statement): boolean =>
    ts.isExternalModule(statement.getSourceFile());
  const files = new Set(
    statements.filter(inModule).map((statement) => statement.getSourceFile()),
  );
  return {
    scripts: statements.filter((statement) => !inModule(statement)),
    modules: [...files].map(({ text }) => text.replace(/^\/\/\/.*$/gm, "")),
  };
}

/** The web globals that we have, and the types that they lead to. */
function selectWeb(): ts.Statement[] {
  const own = new Set(parse(OUR_OWN).statements.map(nameOf));
  const candidates = readLib("webworker").statements.filter(
    (statement) => !own.has(nameOf(statement)),
  );
  const globals = new Set([
    ...BUILT_IN,
    ...Object.values(GLOBAL_SCRIPTS).flatMap(({ names = [] }) => names),
  ]);
  const chosen = new Set(
    candidates.filter((statement) => globals.has(nameOf(statement))),
  );
  const types = candidates
    .filter(isType)
    .map((statement) => ({ statement, name: nameOf(statement) }));
  // A Set's iterator also visits what is added on the way.
  for (const user of chosen) {
    const words = new Set(
      print(user)
        .replace(/\/\*[^]*?\*\//g, "")
        .match(/\w+/g),
    );
    for (const { statement, name } of types)
      if (words.has(name)) chosen.add(statement);
  }
  return candidates.filter((statement) => chosen.has(statement));
}

export function editorTypes(
  moduleExports: Record<string, string[]>,
): { path: string; text: string }[] {
  const { scripts, modules } = splitModules(statementsOf(LANGUAGE_LIBS));
  const texts = [
    scripts.map(printLanguage).join(""),
    selectWeb()
      .map((one) => print(one))
      .join("") + OUR_OWN,
    ...modules,
  ];
  const credit =
    "// From TypeScript's libraries: Copyright (c) Microsoft Corporation, Apache-2.0.\n";
  const globals = texts.map((text, place) => ({
    path: `sandbox/globals-${place}.d.ts`,
    text: credit + text,
  }));
  return [
    ...globals,
    { path: "sandbox/node.d.ts", text: nodeTypes(moduleExports) },
    { path: "sandbox/packages.d.ts", text: shippedPackageTypes() },
  ];
}
