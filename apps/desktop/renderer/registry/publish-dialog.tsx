/** The first step of publishing: which gene, as which version, with what news. */
import { compareVersions } from "@rotifer/engine/presentation";
import { useId, useState, type ReactElement } from "react";
import { JoinDialog } from "../account/join-dialog.tsx";
import { Button } from "../controls/button.tsx";
import { FormDialog } from "../controls/dialog.tsx";
import { FailureNotice } from "../controls/failure-notice.tsx";
import { Field } from "../controls/field.tsx";
import { SelectField } from "../controls/select.tsx";
import { editPhenotype } from "../genes/edit-phenotype.ts";
import { useSession, type Session } from "../project/session.ts";
import { useOperation } from "../project/use-operation.ts";
import { openDialog, showDialog } from "../state/dialogs.ts";
import { useStore } from "../state/store.ts";
import { runTask } from "../state/tasks.ts";
import { showToast } from "../state/toasts.ts";
import { askToFork } from "./forking.tsx";
import { PublishPreview } from "./publish-preview.tsx";
import { useRegistry } from "./use-registry.ts";

const VERSION = /^\d+\.\d+\.\d+(-[a-zA-Z0-9.]+)?$/;
const MOST_CHANGELOG = 500;

function nextAfter(taken: string[]): string {
  const [major, minor, patch] = (
    taken.toSorted(compareVersions).at(-1) ?? ""
  ).split(/[.-]/);
  return `${major}.${minor}.${Number(patch) + 1}`;
}

function PublishDialog({
  first,
  news,
}: {
  first: string | undefined;
  news: string;
}): ReactElement {
  const session = useSession();
  const id = useId();
  const installed = useOperation("install.list", {}).output?.genes ?? [];
  const own = useStore(session.genes).genes.filter(
    ({ name }) => !installed.some((one) => one.name === name),
  );
  const [chosen, setChosen] = useState(first);
  const [typed, setTyped] = useState<string>();
  const [changelog, setChangelog] = useState(news);
  const listed = own.find(({ name }) => name === chosen) ?? own[0];
  const gene = listed?.name ?? "";
  const account = useRegistry("account.confirm", {});
  const { username, registry, signedIn } = account.output ?? {};
  const earlier = useRegistry(
    "registry.versions",
    { gene: `@${username}/${gene}` },
    { enabled: Boolean(username && gene) },
  );
  const taken = earlier.output?.versions.map(({ version }) => version) ?? [];
  const current = listed?.version ?? "";
  const version =
    typed ?? (taken.includes(current) ? nextAfter(taken) : current);
  const problem = taken.includes(version.trim())
    ? `${version} is published already, and a version never changes.`
    : VERSION.test(version.trim())
      ? undefined
      : "A version looks like 1.0.0.";
  const isSignedOut =
    registry !== undefined && registry !== "embedded" && !signedIn;
  const failure = isSignedOut
    ? {
        message: `You are not signed in to ${registry}.`,
        hint: "Publishing there needs a sign-in.",
      }
    : (account.failure ?? earlier.failure);

  const check = async (): Promise<void> => {
    const shown = openDialog.get();
    await editPhenotype(session, gene, ["version"], () => version.trim());
    const preview = await runTask(`Checking ${gene}`, (options) =>
      session.call("publish.preview", { gene, changelog }, options),
    );
    const back = (): void =>
      showDialog(<PublishDialog first={gene} news={changelog} />);
    if (openDialog.get() === shown)
      showDialog(<PublishPreview preview={preview} onBack={back} />);
  };
  return (
    <FormDialog
      title="Publish a gene"
      description="Next it is tested and scanned, and you see all that would be sent. Nothing is sent yet."
      action="Check"
      canSubmit={
        listed !== undefined && !problem && earlier.output !== undefined
      }
      onSubmit={check}
    >
      <SelectField
        label="Gene"
        value={gene}
        choices={own.map(({ name }) => [name, name])}
        onChange={(name) => {
          setChosen(name);
          setTyped(undefined);
        }}
      />
      <Field
        label="Version"
        value={version}
        onChange={setTyped}
        hint={
          version === current
            ? undefined
            : `It is ${current} now. Checking saves this in its phenotype.`
        }
        problem={problem}
      />
      <div className="field">
        <label htmlFor={`${id}-changelog`}>Changelog</label>
        <textarea
          id={`${id}-changelog`}
          className="input changelog-field"
          maxLength={MOST_CHANGELOG}
          placeholder="What is new in this version"
          value={changelog}
          onChange={({ target }) => setChangelog(target.value)}
        />
      </div>
      {failure && (
        <FailureNotice failure={failure}>
          {isSignedOut && (
            <Button
              onClick={() => showDialog(<JoinDialog address={registry} />)}
            >
              Sign in…
            </Button>
          )}
        </FailureNotice>
      )}
    </FormDialog>
  );
}

/** Without `gene`, the one that was last open in the editor. */
export async function askToPublish(
  session: Session,
  gene?: string,
): Promise<void> {
  const { genes: installed } = await session.call("install.list", {});
  const isOwn = (name: string): boolean =>
    !installed.some((one) => one.name === name);
  const hasOwn = session.genes.get().genes.some(({ name }) => isOwn(name));
  if (gene !== undefined && !isOwn(gene)) {
    showToast({
      text: `${gene} was installed, and is not yours to publish`,
      detail: "A fork of it would be.",
      action: { label: "Fork…", run: () => askToFork(gene) },
    });
  } else if (hasOwn)
    showDialog(
      <PublishDialog first={gene ?? session.view.get().gene} news="" />,
    );
  else {
    showToast({
      text: "This project has no gene of its own to publish",
      detail: "Make one on the Genes screen.",
    });
  }
}
