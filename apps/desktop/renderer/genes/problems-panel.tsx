import { inWindowWords } from "@rotifer/engine/presentation";
import { CircleAlert, Info, TriangleAlert } from "lucide-react";
import { useState, type ReactElement } from "react";
import { Advice } from "../controls/advice.tsx";
import { describePlace } from "../controls/failure-notice.tsx";
import { List } from "../controls/list.tsx";
import { geneDir, showFile } from "../project/navigation.ts";
import { useSession } from "../project/session.ts";
import type { GeneProblem } from "./use-problems.ts";

const ICONS = {
  error: <CircleAlert className="bad" role="img" aria-label="error" />,
  warning: <TriangleAlert className="warn" role="img" aria-label="warning" />,
  note: <Info className="muted" role="img" aria-label="note" />,
};

interface Props {
  gene: string;
  problems: GeneProblem[];
  isChecking: boolean;
}

export function ProblemsPanel({
  gene,
  problems,
  isChecking,
}: Props): ReactElement {
  const session = useSession();
  const [selected, setSelected] = useState<string>();
  return (
    <List
      label="Problems"
      items={problems.map((problem, place) => ({
        ...problem,
        key: String(place),
      }))}
      keyOf={({ key }) => key}
      selected={selected}
      onSelect={({ key }) => setSelected(key)}
      onActivate={({ location }) =>
        location && showFile(session, location, gene)
      }
      activatesOnClick
      empty={
        isChecking
          ? "Checking…"
          : "No compile errors, type errors or findings of the V(g) scan."
      }
    >
      {({ severity, source, message, hint, location }) => (
        <>
          {ICONS[severity]}
          <span
            className="clip grow"
            title={hint ? `${message}\n${inWindowWords(hint)}` : message}
          >
            {message}{" "}
            <span className="muted">
              <Advice text={hint} />
            </span>
          </span>
          <span className="chip">{source}</span>
          {location && (
            <span
              className="clip place mono small muted"
              title={describePlace(location)}
            >
              {describePlace(location).replace(
                `${geneDir(session, gene)}/`,
                "",
              )}
            </span>
          )}
        </>
      )}
    </List>
  );
}
