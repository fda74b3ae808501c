/** What the sandbox lacks, and what to do instead. */

const NO_PROGRAMS =
  "a gene cannot start programs; use a pure JavaScript package for the same work";
const NO_SOCKETS =
  "a gene has no sockets; use fetch, with the host declared in the phenotype";
const ONE_THREAD = "a gene has one thread; call the code directly";
const NO_FILE_NAME =
  "a gene is bundled, so it has no place on disk; import its data from a .json or .ts file";
const FIXED_IMPORTS =
  "a gene is bundled before it runs; import each module by a fixed name";
const NOT_COMMONJS =
  "this file is an ES module; write `export function express(input) { … }`, and give a CommonJS file that it imports the ending .cjs";
const NO_WEB_STREAMS =
  "a gene has no web streams; read a body whole, with text(), json() or bytes()";
const NO_PAGE = "a gene has no web page; use a package that needs no DOM";

/** By the name of a module or a global, or of one of its members. */
const ADVICE = new Map(
  Object.entries({
    child_process: NO_PROGRAMS,
    cluster: NO_PROGRAMS,
    dgram: NO_SOCKETS,
    dns: NO_SOCKETS,
    http: NO_SOCKETS,
    http2: NO_SOCKETS,
    https: NO_SOCKETS,
    net: NO_SOCKETS,
    tls: NO_SOCKETS,
    EventSource: NO_SOCKETS,
    WebSocket: NO_SOCKETS,
    XMLHttpRequest: NO_SOCKETS,
    worker_threads: ONE_THREAD,
    Atomics: ONE_THREAD,
    Worker: ONE_THREAD,
    __dirname: NO_FILE_NAME,
    __filename: NO_FILE_NAME,
    module: FIXED_IMPORTS,
    require: FIXED_IMPORTS,
    document: NO_PAGE,
    window: NO_PAGE,
    DOMParser: NO_PAGE,
    ReadableStream: NO_WEB_STREAMS,
    TransformStream: NO_WEB_STREAMS,
    WritableStream: NO_WEB_STREAMS,
    TextDecoderStream: NO_WEB_STREAMS,
    crypto:
      "the sandbox has hashes, HMAC, PBKDF2 and random values; for ciphers and signatures, use a pure JavaScript package such as @noble/ciphers or @noble/curves",
    fs: "a gene can read whole files, list folders and stat them; to write, return the data in its output",
    os: "a gene learns nothing about its host; pass what it needs in its input",
    "process.exit": "return a value, or throw an error",
    punycode: 'install the package punycode, and import "punycode/"',
    readline: "a gene has no terminal; take text in the input, and split it",
    zlib: "use a pure JavaScript package such as fflate or pako",
    Intl: "the sandbox has no Intl; for English, use toLocaleString and localeCompare, and otherwise a package with its own locale data, such as date-fns or @formatjs/intl-numberformat",
    locale:
      "genes have US English in UTC, and the order of Latin, Greek and Cyrillic text; for more, use a package with its own locale data, or compare with < and >",
    WebAssembly:
      "a gene cannot load WebAssembly; use a pure JavaScript package, or make the module a gene of its own with `rotifer compile --wasm`",
  }),
);

const ELSEWHERE = "docs/reference/libraries.md lists what a gene has";

/** `name` is such as `net`, `dns/promises` or `crypto.createSign`. */
export function adviceFor(name: string): string {
  return (
    ADVICE.get(name) ??
    ADVICE.get(name.replace(/[./].*/, "")) ??
    `use a pure JavaScript package; ${ELSEWHERE}`
  );
}

/** Advice for an error that a gene threw, if it came of something we lack. */
export function adviceForThrown(message: string): string | undefined {
  const [, undefinedName = ""] =
    /ReferenceError: (\w+) is not defined/.exec(message) ?? [];
  if (["module", "exports"].includes(undefinedName)) return NOT_COMMONJS;
  if (/Dynamic require of|could not load module/.test(message)) {
    return FIXED_IMPORTS;
  }
  const [, absentName] = /the sandbox has no ([\w./]+)/.exec(message) ?? [];
  return absentName ? adviceFor(absentName) : ADVICE.get(undefinedName);
}
