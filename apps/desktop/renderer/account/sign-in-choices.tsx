import type { InputOf, OutputOf } from "@rotifer/engine";
import { PROVIDER_NAMES } from "@rotifer/engine/presentation";
import { LoaderCircle, LogIn } from "lucide-react";
import { useEffect, useId, useRef, useState, type ReactElement } from "react";
import {
  failureOf,
  type CallOptions,
  type ShownFailure,
} from "../connection/call.ts";
import { electronShell } from "../connection/connection.ts";
import { Button, LinkButton } from "../controls/button.tsx";
import { FailureNotice } from "../controls/failure-notice.tsx";
import { perform } from "../frame/command.ts";
import { useSession } from "../project/session.ts";
import { closeDialog } from "../state/dialogs.ts";
import { showToast } from "../state/toasts.ts";
import { announce } from "./changes.ts";
import type { Account } from "./use-account.ts";

export type Doors = OutputOf<"account.doors">;

function Waiting({ url }: { url: string }): ReactElement {
  const copy = async (): Promise<void> => {
    await navigator.clipboard.writeText(url);
    showToast({ text: "Copied the address." });
  };
  return (
    <div className="row wrapping" role="status">
      <LoaderCircle className="spinner" />
      <span className="grow">Finish in your browser.</span>
      {!electronShell() && (
        <a className="link" href={url} target="_blank" rel="noreferrer">
          Open the page
        </a>
      )}
      <LinkButton onClick={() => perform(copy)}>Copy its address</LinkButton>
    </div>
  );
}

export function SignInChoices({
  doors: { providers, isPrivate, account },
  onBack,
}: {
  doors: Doors;
  onBack(): void;
}): ReactElement {
  const session = useSession();
  const id = useId();
  const address = account.registry;
  const [token, setToken] = useState("");
  const [page, setPage] = useState<string>();
  const [failure, setFailure] = useState<ShownFailure>();
  const work = useRef<AbortController>(undefined);
  useEffect(() => () => work.current?.abort(), []);

  /** Another choice takes the place of one that is still waiting. */
  const attempt = async (
    enter: (options: CallOptions) => Promise<Account>,
  ): Promise<void> => {
    work.current?.abort();
    const { signal } = (work.current = new AbortController());
    setPage(undefined);
    setFailure(undefined);
    try {
      const joined = await enter({
        signal,
        onEvent: (event) => event.type === "sign-in" && setPage(event.url),
      });
      announce(session, joined);
      closeDialog();
    } catch (thrown) {
      if (signal.aborted) return;
      setPage(undefined);
      setFailure(failureOf(thrown));
    }
  };
  const join = (means: InputOf<"account.join">): void =>
    void attempt((options) =>
      session.call("account.join", { address, ...means }, options),
    );
  const enterAsIs = (): void =>
    void attempt((options) =>
      session.call("account.use", { address }, options),
    );

  const isIn = account.signedIn || address === "embedded";
  const offered = isIn ? [] : providers;
  return (
    <form
      className="stack account-choices"
      onSubmit={(event) => {
        event.preventDefault();
        if (token.trim()) join({ token });
      }}
    >
      <p className="wrap account-name">{address}</p>
      {isIn && (
        <Button autoFocus onClick={enterAsIs}>
          Continue as {account.username ?? "before"}
        </Button>
      )}
      {offered.map((provider, index) => (
        <Button
          key={provider}
          icon={LogIn}
          autoFocus={index === 0}
          onClick={() => join({ provider })}
        >
          Sign in with {PROVIDER_NAMES[provider]}
        </Button>
      ))}
      {page && <Waiting url={page} />}
      <div className="field">
        <label htmlFor={id}>
          {isIn || offered.length > 0 ? "Or a token" : "Token"}
        </label>
        <input
          id={id}
          className="input"
          type="password"
          autoComplete="off"
          autoFocus={!isIn && offered.length === 0}
          aria-describedby={`${id}-note`}
          value={token}
          onChange={({ target }) => setToken(target.value)}
        />
        <p id={`${id}-note`} className="small muted">
          The registry's administrator makes one. It is sent to no other
          address.
        </p>
      </div>
      {failure && <FailureNotice failure={failure} />}
      <div className="dialog-actions">
        {!isIn && !isPrivate && (
          <LinkButton className="account-browse" onClick={enterAsIs}>
            Only browse
          </LinkButton>
        )}
        <Button onClick={onBack}>Back</Button>
        <Button primary type="submit" aria-disabled={token.trim() === ""}>
          Use the token
        </Button>
      </div>
    </form>
  );
}
