/** Monaco's TypeScript worker, taught a gene's imports and its `ctx`. */
import {
  initialize,
  ts as services,
  TypeScriptWorker,
} from "monaco-editor/languages/features/typescript/ts.worker";
import type TypeScript from "typescript";
import { importsTableOf, SANDBOX_URI } from "./imports-table.ts";

const ts = services.typescript;

const EXTENSION = /(\.d)?\.[cm]?ts$|\.\w+$/;

function expressFunctions(
  file: TypeScript.SourceFile,
): TypeScript.SignatureDeclaration[] {
  return file.statements
    .flatMap((statement): readonly TypeScript.Node[] =>
      ts.isVariableStatement(statement)
        ? statement.declarationList.declarations
        : [statement],
    )
    .flatMap((node) => {
      if (ts.isFunctionDeclaration(node))
        return node.name?.text === "express" ? node : [];
      const isExpress =
        ts.isVariableDeclaration(node) &&
        !node.type &&
        node.name.getText(file) === "express";
      return isExpress && ts.isFunctionLike(node.initializer)
        ? node.initializer
        : [];
    });
}

/**
 * TypeScript cannot be told the parameters of a function by its name. So a
 * second parameter of `express` that has no type gets one in the syntax tree,
 * which leaves the text and every position in it as they are.
 */
function typeContext(file: TypeScript.SourceFile): TypeScript.SourceFile {
  for (const { parameters } of expressFunctions(file)) {
    const context = parameters[1];
    if (!context || context.type || context.dotDotDotToken) continue;
    // Listed now, the children stay without the node that has no place.
    context.getChildren(file);
    Object.assign(context, {
      type: ts.factory.createTypeReferenceNode("GeneContext"),
    });
  }
  return file;
}

class GeneTypeChecker extends TypeScriptWorker {
  constructor(context: unknown, data: unknown) {
    super(context, data);
    const registry = ts.createDocumentRegistry(true);
    this._languageService = ts.createLanguageService(this, {
      ...registry,
      acquireDocumentWithKey: (...values) =>
        typeContext(registry.acquireDocumentWithKey(...values)),
      updateDocumentWithKey: (...values) =>
        typeContext(registry.updateDocumentWithKey(...values)),
    });
  }

  useCaseSensitiveFileNames(): boolean {
    return true;
  }

  override getScriptFileNames(): string[] {
    return super
      .getScriptFileNames()
      .filter((name) => name.startsWith(SANDBOX_URI) || this._getModel(name));
  }

  /** A file's imports are resolved again only when its version changes. */
  override getScriptVersion(name: string): string {
    return [
      this._getModel(name) ? "open" : "library",
      super.getScriptVersion(name),
      this.getExtraLibs()[importsTableOf(name)]?.version,
    ].join();
  }

  override getScriptKind(name: string): TypeScript.ScriptKind {
    if (name.endsWith(".json")) return ts.ScriptKind.JSON;
    return /\.[cm]ts$/.test(name)
      ? ts.ScriptKind.TS
      : super.getScriptKind(name);
  }

  resolveModuleNameLiterals(
    literals: readonly TypeScript.StringLiteralLike[],
    importer: string,
  ): TypeScript.ResolvedModuleWithFailedLookupLocations[] {
    const table = this.getExtraLibs()[importsTableOf(importer)]?.content;
    // Only `ImportedTypes` writes these tables.
    const targets = new Map(JSON.parse(table ?? "[]") as [string, string][]);
    return literals.map(({ text }) => {
      const target = targets.get(text);
      return {
        resolvedModule:
          target === undefined
            ? undefined
            : {
                resolvedFileName: target,
                extension: EXTENSION.exec(target)?.[0] ?? "",
              },
      };
    });
  }
}

self.onmessage = () =>
  initialize((context, data) => new GeneTypeChecker(context, data));
