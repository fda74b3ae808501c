import type { OutputOf } from "@rotifer/engine";
import { countOf } from "@rotifer/engine/presentation";
import type { ReactElement, ReactNode } from "react";
import { installedAs, useInstalled, type Installed } from "./installed.ts";

export const GENE_ROW_HEIGHT = 48;

export function TwoLines({
  title,
  mark,
  note,
}: {
  title: string;
  mark?: ReactNode;
  note: string;
}): ReactElement {
  return (
    <div className="grow">
      <div className="row">
        <strong className="clip" title={title}>
          {title}
        </strong>
        <span className="trailing small muted">{mark}</span>
      </div>
      <div className="clip small muted">{note}</div>
    </div>
  );
}

function InstalledMark({ gene }: { gene: Installed }): ReactElement {
  return gene.latest ? (
    <span className="chip accent">update</span>
  ) : (
    <span className="chip">installed</span>
  );
}

export function GeneRow({
  gene,
}: {
  gene: OutputOf<"gene.search">["genes"][number];
}): ReactElement {
  const { origin, name, owner, domain, description, downloads, version } = gene;
  const installed = installedAs(useInstalled().genes, gene);
  const figure =
    origin === "registry" ? countOf(downloads, "download") : version;
  return (
    <TwoLines
      title={name}
      mark={installed ? <InstalledMark gene={installed} /> : figure}
      note={[origin === "registry" && `@${owner}`, domain, description]
        .filter(Boolean)
        .join(" · ")}
    />
  );
}
