import type { ReactElement } from "react";
import { FailureNotice } from "../controls/failure-notice.tsx";
import { TrustButton } from "../permissions/trust.tsx";
import { useOperation } from "../project/use-operation.ts";
import { Card } from "./card.tsx";

/** Whether the project is trusted, and the tools that this lets run. */
export function BuildToolsCard(): ReactElement | null {
  const { lastOutput, failure } = useOperation(
    "trust.status",
    {},
    { isPolled: true },
  );
  if (failure) return <FailureNotice failure={failure} />;
  if (!lastOutput) return null;
  const { trusted, tools } = lastOutput;
  return (
    <Card
      title="Build tools"
      note="They run outside the sandbox, so only in a project that you trust. TypeScript genes need none."
    >
      {[
        <li key="trust">
          <div className="row">
            <h3 className="grow">
              This project is {trusted ? "trusted" : "not trusted"}
            </h3>
            <TrustButton trusted={trusted} />
          </div>
        </li>,
        ...tools.map(({ name, purpose, path, install }) => (
          <li key={name}>
            <div className="row">
              <h3 className="mono">{name}</h3>
              <span className="muted grow">{purpose}</span>
              <span className="outcome muted">
                {path ? "Installed" : "Not installed"}
              </span>
            </div>
            <p className="small muted wrap">
              {path ?? `To get it, ${install.replaceAll("`", "")}`}
            </p>
          </li>
        )),
      ]}
    </Card>
  );
}
