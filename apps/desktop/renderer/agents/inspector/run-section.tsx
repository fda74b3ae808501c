import type { ReactElement, ReactNode } from "react";
import { formatMoment } from "../../controls/moment.ts";
import { useEditing } from "../use-editing.ts";
import { Section } from "./section.tsx";

interface Props {
  node: string;
  children: ReactNode;
}

/** Holds a node's data, and says when that may not follow from the agent as it is now. */
export function RunSection({ node, children }: Props): ReactElement {
  const { bench, stale } = useEditing();
  const { startedAt, steps } = bench;
  const isStale = steps.has(node) && stale.has(node);
  return (
    <Section
      title={startedAt ? `The run of ${formatMoment(startedAt)}` : "Last run"}
      aside={isStale && <span className="warn">stale: edited since</span>}
    >
      {startedAt !== undefined && (
        <p className="small warn">The agent may have changed since.</p>
      )}
      {children}
    </Section>
  );
}
