import type { Finding, OutputOf } from "@rotifer/engine";
import {
  countOf,
  describeAccess,
  formatScore,
} from "@rotifer/engine/presentation";
import type { ReactElement } from "react";
import { LinkButton } from "../controls/button.tsx";
import { describePlace } from "../controls/failure-notice.tsx";
import { perform } from "../frame/command.ts";
import { askForGrant } from "../permissions/granting.tsx";
import { visibleSubject } from "../permissions/rights.tsx";
import { useGrant } from "../permissions/use-grants.ts";
import { geneDir, showFile } from "../project/navigation.ts";
import { useSession } from "../project/session.ts";
import { useOperation } from "../project/use-operation.ts";
import { GeneReport } from "./gene-report.tsx";

const MOST_FINDINGS = 100;

interface FindingsProps {
  gene: string;
  title: string;
  findings: Finding[];
  /** Findings in packages neither count nor lead to a file of the project. */
  isOwn?: boolean;
}

function Findings({
  gene,
  title,
  findings,
  isOwn,
}: FindingsProps): ReactElement {
  const session = useSession();
  const placeOf = (finding: Finding): string =>
    describePlace(finding).replace(
      isOwn ? `${geneDir(session, gene)}/` : "node_modules/",
      "",
    );
  return (
    <div className="section">
      <h2 className="heading">{title}</h2>
      {findings.length === 0 ? (
        <p className="muted">
          None. The scan looks for code made from text, other programs, hidden
          text, and undeclared use of the network, variables or files.
        </p>
      ) : (
        <ul className="findings" aria-label={title}>
          {findings.slice(0, MOST_FINDINGS).map((finding, place) => (
            <li key={place}>
              <div className="row">
                <span className="chip">{finding.rule}</span>
                <span className="clip grow">
                  {finding.message}{" "}
                  <span className={isOwn ? "small warn" : "small muted"}>
                    {finding.severity.toLowerCase()}
                  </span>
                </span>
                <span
                  className="clip place mono small"
                  title={describePlace(finding)}
                >
                  {isOwn ? (
                    <LinkButton
                      onClick={() => showFile(session, finding, gene)}
                    >
                      {placeOf(finding)}
                    </LinkButton>
                  ) : (
                    placeOf(finding)
                  )}
                </span>
              </div>
              <pre className="clip muted">{finding.snippet}</pre>
            </li>
          ))}
        </ul>
      )}
      {findings.length > MOST_FINDINGS && (
        <p className="small muted">
          and {findings.length - MOST_FINDINGS} more, under Problems
        </p>
      )}
    </div>
  );
}

function Reach({ gene }: { gene: string }): ReactElement {
  const session = useSession();
  const grant = useGrant(gene);
  const rights = grant?.status ? describeAccess(grant.status.access) : [];
  return (
    <div className="section">
      <h2 className="heading">What it may reach</h2>
      {grant ? (
        <p className="wrap">
          {rights.map(visibleSubject).join(", ")}{" "}
          <LinkButton
            onClick={() =>
              perform(() => askForGrant(session, gene, { toReview: true }))
            }
          >
            Review
          </LinkButton>
        </p>
      ) : (
        <p className="muted">
          Nothing. Its phenotype declares no host, variable or file, so the
          sandbox gives it none.
        </p>
      )}
    </div>
  );
}

function Contents({
  gene,
  output,
}: {
  gene: string;
  output: OutputOf<"safety.scanGene">;
}): ReactElement {
  const { safety, grade, stats, findings, libraryFindings } = output;
  const isScanned = stats.files_scanned > 0;
  return (
    <>
      {isScanned ? (
        <p>
          <strong className="figure">V(g) {formatScore(safety)}</strong>{" "}
          <span className="muted">
            grade {grade}, from {countOf(stats.lines_of_code, "line")} in{" "}
            {countOf(stats.files_scanned, "saved file")}
            {output.importsOnly &&
              ". It runs a compiled module, which is not known to be built from these."}
          </span>
        </p>
      ) : (
        <p>
          <strong className="figure">Not scanned</strong>{" "}
          <span className="muted">
            The scan reads TypeScript and JavaScript, and this gene has neither.
          </span>
        </p>
      )}
      {isScanned && (
        <Findings gene={gene} title="Findings" findings={findings} isOwn />
      )}
      <Reach gene={gene} />
      {libraryFindings.length > 0 && (
        <Findings
          gene={gene}
          title="In its packages, and not counted"
          findings={libraryFindings}
        />
      )}
    </>
  );
}

/** V(g), and all that is behind it. */
export function SafetyTab({ gene }: { gene: string }): ReactElement {
  const answer = useOperation("safety.scanGene", { gene, libraries: true });
  return (
    <GeneReport gene={gene} label="Safety" waiting="Scanning…" answer={answer}>
      {(output) => <Contents gene={gene} output={output} />}
    </GeneReport>
  );
}
