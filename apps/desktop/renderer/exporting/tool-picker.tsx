import type { OfferKind } from "@rotifer/engine";
import { countOf } from "@rotifer/engine/presentation";
import { useState, type ReactElement } from "react";
import { SearchField } from "../controls/search-field.tsx";

export interface Tool {
  kind: OfferKind;
  name: string;
}

const ORDER: OfferKind[] = ["agent", "champion", "gene"];
const NOTES: Record<OfferKind, string> = {
  agent: "agent",
  champion: "today's champion",
  gene: "gene",
};

interface Props {
  /** Undefined until they have been listed. */
  candidates: Tool[] | undefined;
  chosen: Tool[];
  onChange(chosen: Tool[]): void;
}

export function ToolPicker({
  candidates,
  chosen,
  onChange,
}: Props): ReactElement {
  const [filter, setFilter] = useState("");
  const found = (candidates ?? [])
    .filter(({ name }) =>
      name.toLowerCase().includes(filter.trim().toLowerCase()),
    )
    .sort((one, other) => ORDER.indexOf(one.kind) - ORDER.indexOf(other.kind));
  return (
    <div className="section">
      <div className="row">
        <SearchField
          className="grow"
          label="Filter tools"
          placeholder="Filter by name"
          value={filter}
          onChange={setFilter}
          // Enter here must not export.
          onKeyDown={(event) => event.key === "Enter" && event.preventDefault()}
        />
        <span className="small muted export-count">
          {countOf(chosen.length, "tool")} chosen
        </span>
      </div>
      <ul className="card export-tools" aria-label="Tools to export">
        {found.map(({ kind, name }) => {
          const others = chosen.filter(
            (one) => one.kind !== kind || one.name !== name,
          );
          return (
            <li key={`${kind} ${name}`}>
              <label className="row offer">
                <input
                  type="checkbox"
                  checked={others.length < chosen.length}
                  onChange={({ target }) =>
                    onChange(
                      target.checked ? [...others, { kind, name }] : others,
                    )
                  }
                />
                <span className="clip" title={name}>
                  {name}
                </span>
                <span className="small muted trailing">{NOTES[kind]}</span>
              </label>
            </li>
          );
        })}
        {candidates && found.length === 0 && (
          <li className="muted">
            {filter
              ? "No name has that in it."
              : "There is nothing to export yet. Make a gene or an agent first."}
          </li>
        )}
      </ul>
    </div>
  );
}
