/** The places in which the import dialog looks. */
import { formatSignature } from "@rotifer/engine/presentation";
import { useState, type ReactElement, type ReactNode } from "react";
import { Button } from "../controls/button.tsx";
import { FailureNotice } from "../controls/failure-notice.tsx";
import { List } from "../controls/list.tsx";
import { SearchField } from "../controls/search-field.tsx";
import { useOperation } from "../project/use-operation.ts";
import { AddPackageButton } from "./add-package.tsx";
import type { Candidate } from "./candidate.ts";

export interface Picker {
  chosen: Candidate | undefined;
  onChoose(candidate: Candidate | undefined): void;
}

function Candidates({
  items,
  empty,
  chosen,
  onChoose,
}: Picker & { items: Candidate[]; empty: ReactNode }): ReactElement {
  const [filter, setFilter] = useState("");
  const words = filter.toLowerCase().split(/\s+/);
  const shown = items.filter(({ name, group }) =>
    words.every((word) => `${name} ${group}`.toLowerCase().includes(word)),
  );
  return (
    <>
      {items.length > 1 && (
        <SearchField
          label="Filter by name or file"
          value={filter}
          onChange={setFilter}
        />
      )}
      <List<Candidate>
        label="What can be imported"
        items={shown}
        keyOf={({ source }) => source}
        groupOf={({ group }) => group}
        selected={chosen?.source}
        onSelect={onChoose}
        empty={items.length > 0 ? "Nothing matches." : empty}
      >
        {({ name, detail }) => (
          <span className="clip mono small" title={name + detail}>
            {name}
            <span className="muted">{detail}</span>
          </span>
        )}
      </List>
    </>
  );
}

/** A text that is acted on only when it is complete. */
function Lookup({
  label,
  action,
  onSubmit,
}: {
  label: string;
  action: string;
  onSubmit(text: string): void;
}): ReactElement {
  const [text, setText] = useState("");
  return (
    <form
      className="row"
      onSubmit={(event) => {
        event.preventDefault();
        if (text.trim() !== "") onSubmit(text.trim());
      }}
    >
      <input
        className="input grow"
        aria-label={label}
        placeholder={label}
        spellCheck={false}
        value={text}
        onChange={(event) => setText(event.target.value)}
      />
      <Button type="submit">{action}</Button>
    </form>
  );
}

export function ProjectFunctions(picker: Picker): ReactElement {
  const { output, failure } = useOperation(
    "code.scan",
    {},
    { task: "Scanning" },
  );
  if (failure) return <FailureNotice failure={failure} />;
  const items = (output?.functions ?? []).map((found): Candidate => ({
    kind: "function",
    source: `${found.file}#${found.name}`,
    name: found.localName ?? found.name,
    group: found.file,
    detail: formatSignature(found, found.language),
  }));
  const none =
    "No file outside the genes exports a function. Put a TypeScript, JavaScript or Rust file in the project's folder, or import from an npm package.";
  return (
    <Candidates {...picker} items={items} empty={output ? none : "Scanning…"} />
  );
}

export function PackageFunctions(picker: Picker): ReactElement {
  const [module, setModule] = useState("");
  const { output, failure, isOutdated } = useOperation(
    "code.exports",
    { module },
    { enabled: module !== "", task: `Reading ${module}` },
  );
  const answer = isOutdated ? undefined : output;
  const exported = answer?.typed
    ? answer.functions.map((one) => ({ ...one, detail: formatSignature(one) }))
    : answer && [{ name: "default", detail: " (the package has no types)" }];
  const items = (exported ?? []).map(({ name, detail }): Candidate => ({
    kind: "function",
    source: `${module}#${name}`,
    name: name === "default" ? module : name,
    group: module,
    detail,
  }));
  const waiting = module === "" ? "Such as slugify or semver." : "Reading…";
  return (
    <>
      <Lookup
        label="Name of a package"
        action="Look up"
        onSubmit={(name) => {
          picker.onChoose(undefined);
          setModule(name);
        }}
      />
      {failure?.missingPackage ? (
        <FailureNotice
          failure={{ ...failure, hint: "add it from your npm registry" }}
        >
          <AddPackageButton name={failure.missingPackage} />
        </FailureNotice>
      ) : failure ? (
        <FailureNotice failure={failure} />
      ) : (
        <Candidates
          key={module}
          {...picker}
          items={items}
          empty={answer ? `${module} exports no function.` : waiting}
        />
      )}
    </>
  );
}

export function Skills(picker: Picker): ReactElement {
  const [path, setPath] = useState<string>();
  const { output, failure } = useOperation(
    "code.scan",
    { skills: true, path },
    { task: "Scanning" },
  );
  const items = (output?.skills ?? []).map(
    ({ name, file, description }): Candidate => ({
      kind: "skill",
      source: `${output?.folder}/${file}`,
      name,
      group: path ?? "In this project",
      detail: ` ${description.replace(/\s+/g, " ")}`,
    }),
  );
  return (
    <>
      <Lookup
        label="Another folder, such as ~/.claude/skills"
        action="Scan"
        onSubmit={setPath}
      />
      {failure ? (
        <FailureNotice failure={failure} />
      ) : (
        <Candidates
          {...picker}
          items={items}
          empty={output ? "There is no SKILL.md here." : "Scanning…"}
        />
      )}
    </>
  );
}

export function ClawHub({ onChoose }: Picker): ReactElement {
  return (
    <>
      <Lookup
        label="Slug, such as owner/skill"
        action="Choose"
        onSubmit={(source) =>
          onChoose({
            kind: "clawhub",
            source,
            name: source.replace(/^.*\/|(?<=.)@.*$/g, ""),
            group: "ClawHub",
            detail: "",
          })
        }
      />
      <p className="list-empty">
        The skill is downloaded when you import it. None of its scripts is run.
      </p>
    </>
  );
}
