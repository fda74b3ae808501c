import type { OperationName, OutputOf } from "@rotifer/engine";
import type { ReactElement, ReactNode } from "react";
import { FailureNotice } from "../controls/failure-notice.tsx";
import { showFile } from "../project/navigation.ts";
import { useSession } from "../project/session.ts";
import type { Answer } from "../project/use-operation.ts";

interface Props<Name extends OperationName> {
  gene: string;
  label: string;
  /** Shown until the first answer. */
  waiting: string;
  answer: Answer<Name>;
  children(output: OutputOf<Name>): ReactNode;
}

/** A tab that shows what an operation says of a gene. */
export function GeneReport<Name extends OperationName>(
  props: Props<Name>,
): ReactElement {
  const { gene, label, waiting, answer, children } = props;
  const { output, failure, isOutdated } = answer;
  const session = useSession();
  if (failure)
    return (
      <div className="padded">
        <FailureNotice
          failure={failure}
          onOpen={(place) => showFile(session, place, gene)}
        />
      </div>
    );
  if (!output) return <div className="list-empty">{waiting}</div>;
  return (
    <div
      className="inspector gene-report"
      role="group"
      aria-label={label}
      tabIndex={0}
      data-outdated={isOutdated}
    >
      {children(output)}
    </div>
  );
}
