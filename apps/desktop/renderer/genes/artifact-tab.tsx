import type { OutputOf } from "@rotifer/engine";
import { countOf, formatBytes } from "@rotifer/engine/presentation";
import type { ReactElement } from "react";
import { Meter } from "../controls/meter.tsx";
import { geneDir } from "../project/navigation.ts";
import { useSession } from "../project/session.ts";
import { useOperation } from "../project/use-operation.ts";
import { GeneReport } from "./gene-report.tsx";

type Artifact = OutputOf<"gene.artifact">;

const MOST_ROWS = 200;

const SECTION_NOTES = new Map([
  ["code", "instructions"],
  ["data", "memory at the start of a run"],
]);

interface SizeRow {
  name: string;
  note?: string;
  size: number;
}

function Sizes({
  title,
  rows,
}: {
  title: string;
  rows: SizeRow[];
}): ReactElement {
  const total = rows.reduce((sum, { size }) => sum + size, 0);
  const largest = rows.toSorted((one, other) => other.size - one.size);
  return (
    <div className="section">
      <h2 className="heading">
        {title} · <span className="unit">{formatBytes(total)}</span>
      </h2>
      <table className="sizes" aria-label={title}>
        <tbody>
          {largest.slice(0, MOST_ROWS).map(({ name, note, size }, place) => (
            <tr key={place}>
              <th scope="row" className="clip" title={name}>
                <code>{name}</code> <span className="small muted">{note}</span>
              </th>
              <td className="share">
                <Meter share={size / total} />
              </td>
              <td className="amount" title={countOf(size, "byte")}>
                {formatBytes(size)}
              </td>
            </tr>
          ))}
        </tbody>
      </table>
      <Rest count={rows.length} />
    </div>
  );
}

function Rest({ count }: { count: number }): ReactElement | null {
  return count > MOST_ROWS ? (
    <p className="small muted">and {count - MOST_ROWS} more</p>
  ) : null;
}

function Names({
  title,
  names,
}: {
  title: string;
  names: string[];
}): ReactElement {
  return (
    <div className="section">
      <h2 className="heading wrap">{title}</h2>
      <ul className="names" aria-label={title}>
        {names.slice(0, MOST_ROWS).map((name, place) => (
          <li key={place} className="chip mono clip" title={name}>
            {name}
          </li>
        ))}
      </ul>
      <Rest count={names.length} />
    </div>
  );
}

function Identity({ artifact }: { artifact: Artifact }): ReactElement {
  const { sha256, irHash, contentHash, geneId, verdict } = artifact;
  const facts = Object.entries({
    "SHA-256": sha256,
    "IR hash": irHash,
    "Content hash": contentHash,
    "Gene id": geneId,
    "Rotifer's verifier": verdict,
  }).filter(([, value]) => value !== null);
  return (
    <div className="section">
      <h2 className="heading">Identity</h2>
      <dl className="identity">
        {facts.map(([name, value]) => (
          <div key={name}>
            <dt className="muted">{name}</dt>
            <dd className="wrap">
              <code>{value}</code>
            </dd>
          </div>
        ))}
      </dl>
    </div>
  );
}

function Contents({
  gene,
  output,
}: {
  gene: string;
  output: Artifact;
}): ReactElement {
  const session = useSession();
  const { size, bundle, sections, imports, exports } = output;
  const dir = `${geneDir(session, gene)}/`;
  return (
    <>
      <p>
        <strong className="figure">{formatBytes(size)}</strong>{" "}
        <span className="muted">
          in <code>gene.ir.wasm</code>, from the saved files.
          {bundle.length > 0 &&
            " It holds a JavaScript engine, with your code already loaded."}
        </span>
      </p>
      {bundle.length > 0 && (
        <Sizes
          title="JavaScript by package"
          rows={bundle.map(({ name, kind, size }) => ({
            name: name.startsWith(dir) ? name.slice(dir.length) : name,
            note: kind === "file" ? "your code" : kind,
            size,
          }))}
        />
      )}
      <Sizes
        title="Sections"
        rows={sections.map(({ name, isCustom, size }) => ({
          name,
          note: isCustom ? "custom" : SECTION_NOTES.get(name),
          size,
        }))}
      />
      {[...Map.groupBy(imports, ({ module }) => module)].map(
        ([module, all]) => (
          <Names
            key={module}
            title={`Imports from ${module}`}
            names={all.map(({ name }) => name)}
          />
        ),
      )}
      <Names title="Exports" names={exports.map(({ name }) => name)} />
      <Identity artifact={output} />
    </>
  );
}

/** What the gene compiles to. */
export function ArtifactTab({ gene }: { gene: string }): ReactElement {
  const answer = useOperation("gene.artifact", { gene });
  return (
    <GeneReport
      gene={gene}
      label="Artifact"
      waiting="Compiling…"
      answer={answer}
    >
      {(output) => <Contents gene={gene} output={output} />}
    </GeneReport>
  );
}
