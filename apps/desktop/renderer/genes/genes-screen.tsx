import { Dna } from "lucide-react";
import type { ReactElement } from "react";
import { CaseDetail } from "../cases/case-detail.tsx";
import { Button } from "../controls/button.tsx";
import { EmptyState } from "../controls/empty-state.tsx";
import { onDemand } from "../controls/on-demand.tsx";
import { Divider, Pane, Panes } from "../controls/panes.tsx";
import { perform } from "../frame/command.ts";
import { openSample } from "../project/opening.ts";
import { useSession } from "../project/session.ts";
import { patch, useStore } from "../state/store.ts";
import { askForNewGene, askToImport } from "./commands.tsx";
import { GeneList } from "./gene-list.tsx";
import { RunPanel } from "./run-panel.tsx";

const GeneEditor = onDemand(
  async () => (await import("./gene-editor.tsx")).GeneEditor,
);

function NoGenes(): ReactElement {
  const session = useSession();
  return (
    <EmptyState
      icon={Dna}
      title="No genes yet"
      text="A gene is a TypeScript function. Write one, run it in the sandbox, and rank it against rivals that do the same job."
    >
      <div className="row">
        <Button primary onClick={() => askForNewGene(session)}>
          New gene
        </Button>
        <Button onClick={askToImport}>Import code</Button>
        <Button onClick={() => perform(openSample)}>
          Open the sample project
        </Button>
      </div>
    </EmptyState>
  );
}

export function GenesScreen(): ReactElement {
  const { view } = useSession();
  const { gene, test } = useStore(view);
  if (gene === undefined) {
    return (
      <>
        <h1 className="unseen">Genes</h1>
        <NoGenes />
      </>
    );
  }
  return (
    <Panes id="genes">
      <Pane
        id="gene-list"
        label="Gene list"
        isSide
        defaultSize="17%"
        minSize={190}
        maxSize="40%"
      >
        <GeneList />
      </Pane>
      <Divider label="Resize the gene list" />
      <Pane id="gene" minSize={400}>
        <GeneEditor key={gene} gene={gene} />
      </Pane>
      <Divider label="Resize the run" />
      <Pane
        id="run"
        label={test ? "Case" : "Run"}
        isSide
        defaultSize="25%"
        minSize={270}
        maxSize="50%"
      >
        {test ? (
          <CaseDetail
            key={gene}
            target={test}
            onClose={() => patch(view, { test: undefined })}
          />
        ) : (
          <RunPanel key={gene} gene={gene} />
        )}
      </Pane>
    </Panes>
  );
}
