import { formatBytes } from "@rotifer/engine/presentation";
import { useQuery } from "@tanstack/react-query";
import { FileCode } from "lucide-react";
import { useState, type ReactElement, type ReactNode } from "react";
import { EmptyState } from "../controls/empty-state.tsx";
import { Select } from "../controls/select.tsx";
import { languageOf } from "../editor/languages.ts";
import { monaco } from "../editor/monaco.ts";
import { Pending } from "./pending.tsx";
import { useRegistry, type Detail } from "./use-registry.ts";

const MOST_COLOURED = 60_000;
/** These would make code read otherwise than it runs. */
const REORDERING = /[\u202a-\u202e\u2066-\u2069]/g;

/** Only Monaco's tokens are used: a model would put a stranger's types among the project's. */
function colour(text: string, language: string): ReactNode[] {
  const lines = text.split("\n");
  return monaco.editor.tokenize(text, language).map((tokens, row) => [
    tokens.map(({ offset, type }, at) => (
      <span key={at} data-token={type.split(".")[0]}>
        {lines[row]?.slice(offset, tokens[at + 1]?.offset)}
      </span>
    )),
    "\n",
  ]);
}

function Code({ path, text }: { path: string; text: string }): ReactElement {
  const plain = text
    .replace(/\r\n?/g, "\n")
    .replace(REORDERING, (mark) => `\\u${mark.charCodeAt(0).toString(16)}`);
  const language = languageOf(path);
  // A language's tokenizer is loaded by its first use.
  const { isSuccess } = useQuery({
    queryKey: ["tokenizer", language],
    queryFn: () => monaco.editor.colorize("", language, {}),
  });
  return (
    <pre className="registry-code" role="group" aria-label={path} tabIndex={0}>
      {isSuccess && plain.length <= MOST_COLOURED
        ? colour(plain, language)
        : plain}
    </pre>
  );
}

export function Source({ gene }: { gene: Detail }): ReactElement {
  const { output, failure } = useRegistry(
    "gene.source",
    { gene: gene.id },
    { followsFiles: gene.origin === "project" },
  );
  const [chosen, setChosen] = useState<string>();
  if (!output) return <Pending failure={failure} />;
  const { files, packages } = output;
  const file = files.find(({ path }) => path === chosen) ?? files[0];
  if (!file) {
    return (
      <EmptyState
        icon={FileCode}
        title="No source"
        text="It was published as an artifact alone. It still runs only in the sandbox, so you can try it against your rivals."
      />
    );
  }
  const notes = [
    gene.origin === "registry" &&
      "As its publisher sent it. Installing checks whether it builds the same artifact.",
    packages.length > 0 &&
      `Bundles ${packages.map(({ name, version }) => `${name} ${version}`).join(", ")}.`,
  ];
  const note = notes.filter(Boolean).join(" ");
  return (
    <>
      <div className="registry-note">
        <Select
          label="File"
          value={file.path}
          choices={files.map(({ path }) => [path, path])}
          onChange={setChosen}
        />
        <p className="registry-description small muted grow" title={note}>
          {note}
        </p>
      </div>
      {file.text === null ? (
        <p className="list-empty">
          This file of {formatBytes(file.size)} is too long to show, or is no
          text.
        </p>
      ) : (
        <Code key={file.path} path={file.path} text={file.text} />
      )}
    </>
  );
}
