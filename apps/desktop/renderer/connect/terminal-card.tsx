import { useState, type ReactElement } from "react";
import { failureOf, type ShownFailure } from "../connection/call.ts";
import { Button } from "../controls/button.tsx";
import { FailureNotice } from "../controls/failure-notice.tsx";
import { useSession } from "../project/session.ts";
import { useOperation } from "../project/use-operation.ts";
import { Card } from "./card.tsx";

const STATES = {
  absent: "Not installed",
  added: "Installed",
  taken: "Another program has the name",
};

/** The packed app's command. Any other copy has its command from npm, and no card. */
export function TerminalCard(): ReactElement | null {
  const session = useSession();
  const status = useOperation("command.status", {}, { isPolled: true });
  const [failure, setFailure] = useState<ShownFailure>();
  const command = status.lastOutput?.command;
  if (!command) return null;
  const { path, state, warning } = command;
  const isAdded = state === "added";
  const change = (): void => {
    setFailure(undefined);
    session
      .call(isAdded ? "command.remove" : "command.add", {})
      .then(status.retry, (thrown: unknown) => setFailure(failureOf(thrown)));
  };
  return (
    <Card title="Terminal" note="The app's own command, which needs no Node.">
      {[
        <li key="rotifer">
          <div className="row">
            <div className="grow">
              <div className="row">
                <h3 className="mono">rotifer</h3>
                <span className="muted">{STATES[state]}</span>
              </div>
              <p className="clip mono small muted" title={path}>
                {path}
              </p>
              {warning && <p className="small warn wrap">{warning}</p>}
            </div>
            <Button onClick={change}>
              {isAdded ? "Take off PATH" : "Put on PATH"}
            </Button>
          </div>
          {failure && <FailureNotice failure={failure} />}
        </li>,
      ]}
    </Card>
  );
}
