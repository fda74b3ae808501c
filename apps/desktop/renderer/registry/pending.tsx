import { LoaderCircle } from "lucide-react";
import type { ReactElement } from "react";
import type { ShownFailure } from "../connection/call.ts";
import { Button } from "../controls/button.tsx";
import { FailureNotice } from "../controls/failure-notice.tsx";
import { refreshRegistry } from "./use-registry.ts";

/** In the place of an answer that has not come: the wait, or why it will not. */
export function Pending({ failure }: { failure?: ShownFailure }): ReactElement {
  return failure ? (
    <div className="registry-failure">
      <FailureNotice failure={failure}>
        <Button onClick={refreshRegistry}>Try again</Button>
      </FailureNotice>
    </div>
  ) : (
    <p className="list-empty" role="status">
      <LoaderCircle className="spinner" /> Loading
    </p>
  );
}
