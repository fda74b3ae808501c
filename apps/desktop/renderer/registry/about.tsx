import {
  describeAccess,
  describePlacing,
  formatBytes,
  formatScore,
  isJsonObject,
} from "@rotifer/engine/presentation";
import type { ReactElement, ReactNode } from "react";
import { JsonView } from "../controls/json-view.tsx";
import { Rights } from "../permissions/rights.tsx";
import { Readme } from "./readme.tsx";
import { useRegistry, type Detail } from "./use-registry.ts";

export function formatDay(time: string | null): string {
  const date = new Date(time ?? "");
  return Number.isNaN(date.getTime())
    ? ""
    : date.toLocaleDateString(undefined, { dateStyle: "medium" });
}

export function Figure({
  title,
  value,
  children,
}: {
  title: string;
  value: ReactNode;
  children?: ReactNode;
}): ReactElement {
  return (
    <div>
      <dt className="heading">{title}</dt>
      <dd>
        <p className="title">{value}</p>
        <p className="small muted wrap">{children}</p>
      </dd>
    </div>
  );
}

export function DeclaredAccess({
  access,
}: Pick<Detail, "access">): ReactElement {
  if (!access)
    return <p className="warn">Not known: its phenotype does not load.</p>;
  if (describeAccess(access).length === 0)
    return <p>Nothing: no network, no secrets and no files.</p>;
  return (
    <>
      <Rights access={access} />
      <p className="small muted">
        Installing grants none of this. You are asked before its first live run.
      </p>
    </>
  );
}

function Standing({ gene }: { gene: Detail }): ReactElement {
  const asked = [
    { gene: gene.id },
    { enabled: gene.origin === "registry" },
  ] as const;
  const downloads = useRegistry("registry.downloads", ...asked).output;
  const reputation = useRegistry("registry.reputation", ...asked).output;
  const { placing, wasmSize, createdAt } = gene;
  return (
    <dl className="registry-figures">
      <Figure
        title="Rank"
        value={placing.rank === null ? "–" : `#${placing.rank}`}
      >
        {describePlacing({ ...placing, rank: null })}
      </Figure>
      {gene.origin === "registry" && (
        <>
          <Figure
            title="Downloads"
            value={downloads?.total.toLocaleString() ?? "–"}
          >
            {downloads &&
              `${downloads.last7d} in 7 days, ${downloads.last30d} in 30, ${downloads.last90d} in 90`}
          </Figure>
          <Figure
            title="Reputation"
            value={reputation ? formatScore(reputation.score) : "–"}
          >
            {reputation?.computedAt &&
              `Arena ${formatScore(reputation.arenaScore)}, usage ${formatScore(reputation.usageScore)}, stability\u00a0${formatScore(reputation.stabilityScore)}`}
          </Figure>
          <Figure title="Size" value={formatBytes(wasmSize)}>
            published {formatDay(createdAt)}
          </Figure>
        </>
      )}
    </dl>
  );
}

export function About({ gene }: { gene: Detail }): ReactElement {
  const phenotype = isJsonObject(gene.phenotype) ? gene.phenotype : {};
  return (
    <div className="registry-page" role="group" aria-label="About" tabIndex={0}>
      <Standing gene={gene} />
      <div className="section">
        <h3 className="heading">What it asks to reach</h3>
        <DeclaredAccess access={gene.access} />
      </div>
      <div className="section">
        <h3 className="heading">README</h3>
        {gene.readme ? (
          <Readme text={gene.readme} />
        ) : (
          <p className="muted">
            {gene.origin === "project"
              ? "Put a README.md in its folder, and it is published with it."
              : "It has none. Its schemas and its source say what it does."}
          </p>
        )}
      </div>
      <div className="side-by-side">
        <div className="section">
          <h3 className="heading">Input</h3>
          <JsonView label="Input schema" value={phenotype.inputSchema} />
        </div>
        <div className="section">
          <h3 className="heading">Output</h3>
          <JsonView label="Output schema" value={phenotype.outputSchema} />
        </div>
      </div>
    </div>
  );
}
