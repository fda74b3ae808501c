import type { OutputOf } from "@rotifer/engine";
import type { ReactElement } from "react";
import { RIGHT_ICONS, visibleSubject } from "../permissions/rights.tsx";

interface Props {
  preview: OutputOf<"export.preview"> | undefined;
  isOutdated: boolean;
}

/** An exported server asks for no grant, so this is where a person sees what it may do. */
export function ReachList({ preview, isOutdated }: Props): ReactElement {
  if (!preview)
    return <p className="muted">Compiling, to see what it reaches…</p>;
  const { reach, ungranted } = preview;
  return (
    <div className="section" data-outdated={isOutdated}>
      <p className="muted">
        {reach.length > 0
          ? "Whoever starts it allows it to use:"
          : "It reaches no host, variable or folder."}
      </p>
      {reach.length > 0 && (
        <ul className="rights" aria-label="What it reaches">
          {reach.map((right, index) => {
            const Icon = RIGHT_ICONS[right.kind];
            return (
              <li key={index}>
                <Icon className="muted" />
                <span className="wrap">
                  <strong>{visibleSubject(right)}</strong>{" "}
                  <span className="muted">{right.use}</span>
                </span>
              </li>
            );
          })}
        </ul>
      )}
      {ungranted.length > 0 && (
        <p className="small warn wrap">
          Not granted in this project, and the server will not ask:{" "}
          {ungranted.join(", ")}.
        </p>
      )}
    </div>
  );
}
