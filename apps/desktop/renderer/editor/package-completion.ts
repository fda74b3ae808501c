import type { Session } from "../project/session.ts";
import { monaco } from "./monaco.ts";

/** The start of a package's name, in an import that ends at the cursor. */
const SPECIFIER = /\b(?:from|import|require)\s*\(?\s*["']((?:[@\w][\w./-]*)?)$/;

/** Offers the installed packages inside an import's quotes, until the result is called. */
export function completePackageNames(session: Session): () => void {
  const provider = monaco.languages.registerCompletionItemProvider(
    "typescript",
    {
      triggerCharacters: ['"', "'"],
      async provideCompletionItems(model, { lineNumber, column }) {
        const before = model.getLineContent(lineNumber).slice(0, column - 1);
        const typed = SPECIFIER.exec(before.slice(-300))?.[1];
        const path = session.documents.pathOf(model.uri);
        if (typed === undefined || path === undefined) return undefined;
        const dir = path.replace(/[^/]*$/, ".");
        const { names } = await session
          .call("editor.packages", { dir })
          .catch(() => ({ names: [] }));
        const start = column - typed.length;
        const range = new monaco.Range(lineNumber, start, lineNumber, column);
        return {
          suggestions: names.map((name) => ({
            label: name,
            insertText: name,
            kind: monaco.languages.CompletionItemKind.Module,
            range,
          })),
        };
      },
    },
  );
  return () => provider.dispose();
}
