/** Makes the editor believe in the sandbox's globals, and in no others. */
import {
  ModuleKind,
  ScriptTarget,
  typescriptDefaults,
  type ModuleResolutionKind,
} from "monaco-editor/languages/features/typescript/register";
import { call } from "../connection/call.ts";
import { SANDBOX_URI } from "./imports-table.ts";

// Monaco's enums predate these values of TypeScript's.
const BUNDLER_RESOLUTION = 100 as ModuleResolutionKind;
const EVERY_FILE_IS_A_MODULE = 3;

/**
 * A package may have no declarations, or they may be on their way. An import
 * that is really missing is reported by the compiler, on saving.
 */
const NOT_ERRORS_HERE = {
  moduleNotFound: 2307,
  jsonModuleNotFound: 2732,
  parameterHasNoType: 7044,
};

let loading: Promise<void> | undefined;
let rechecks = 0;

async function load(): Promise<void> {
  const { files } = await call("editor.types", {});
  typescriptDefaults.setCompilerOptions({
    target: ScriptTarget.ESNext,
    module: ModuleKind.ESNext,
    moduleResolution: BUNDLER_RESOLUTION,
    moduleDetection: EVERY_FILE_IS_A_MODULE,
    allowImportingTsExtensions: true,
    allowNonTsExtensions: true,
    allowJs: true,
    checkJs: true,
    noEmit: true,
    noLib: true,
    resolveJsonModule: true,
    esModuleInterop: true,
    skipLibCheck: true,
    strict: true,
    noImplicitAny: false,
  });
  typescriptDefaults.setDiagnosticsOptions({
    diagnosticCodesToIgnore: Object.values(NOT_ERRORS_HERE),
  });
  typescriptDefaults.setEagerModelSync(true);
  typescriptDefaults.setExtraLibs(
    files.map(({ path, text }) => ({
      filePath: new URL(`../${path}`, SANDBOX_URI).href,
      content: text,
    })),
  );
}

/** Once, unless it fails. */
export function loadSandboxTypes(): Promise<void> {
  return (loading ??= load().catch((thrown: unknown) => {
    loading = undefined;
    throw thrown;
  }));
}

/**
 * Monaco checks a file again when it changes, but not when one that it imports
 * does. A change to any library has it check them all.
 */
export function recheckTypes(): void {
  typescriptDefaults.addExtraLib(
    `// ${++rechecks}`,
    `${SANDBOX_URI}recheck.d.ts`,
  );
}
