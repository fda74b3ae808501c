/** Monaco ships these for workers of one's own, without declarations. */
declare module "monaco-editor/languages/features/typescript/ts.worker" {
  import type TypeScript from "typescript";

  export const ts: { typescript: typeof TypeScript };
  export function initialize(
    create: (context: unknown, data: unknown) => TypeScriptWorker,
  ): void;
  export class TypeScriptWorker implements TypeScript.LanguageServiceHost {
    constructor(context: unknown, data: unknown);
    protected _languageService: TypeScript.LanguageService;
    protected _getModel(fileName: string): object | null;
    getExtraLibs(): Record<string, { content: string; version: number }>;
    getCompilationSettings(): TypeScript.CompilerOptions;
    getScriptFileNames(): string[];
    getScriptVersion(fileName: string): string;
    getScriptKind(fileName: string): TypeScript.ScriptKind;
    getScriptSnapshot(fileName: string): TypeScript.IScriptSnapshot | undefined;
    getCurrentDirectory(): string;
    getDefaultLibFileName(options: TypeScript.CompilerOptions): string;
    readFile(path: string): string | undefined;
    fileExists(path: string): boolean;
  }
}
