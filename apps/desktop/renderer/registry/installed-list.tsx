import { PackageOpen } from "lucide-react";
import type { ReactElement } from "react";
import { Button } from "../controls/button.tsx";
import { EmptyState } from "../controls/empty-state.tsx";
import { List } from "../controls/list.tsx";
import { useSession } from "../project/session.ts";
import { GenePage } from "./gene-page.tsx";
import { GENE_ROW_HEIGHT, TwoLines } from "./gene-row.tsx";
import { useInstalled, type Installed } from "./installed.ts";
import { Pending } from "./pending.tsx";
import { goTo } from "./place.ts";
import { usePlace } from "./use-registry.ts";

const MARKS = {
  current: "up to date",
  unpublished: "unpublished",
  "other-registry": "other registry",
};

function markOf({
  state,
  latest,
}: Installed): ReactElement | string | undefined {
  if (latest)
    return <span className="chip accent">{latest.version} is out</span>;
  return state && state !== "outdated" ? MARKS[state] : undefined;
}

function useShown(genes: Installed[] | undefined): Installed | undefined {
  const { installed } = usePlace();
  return genes?.find(({ name }) => name === installed) ?? genes?.[0];
}

export function InstalledList(): ReactElement {
  const session = useSession();
  const { genes, failure } = useInstalled();
  const shown = useShown(genes);
  return (
    <>
      {failure && <Pending failure={failure} />}
      <List
        label="Installed genes"
        items={genes ?? []}
        keyOf={({ name }) => name}
        groupOf={() => "From a registry"}
        heightOf={() => GENE_ROW_HEIGHT}
        selected={shown?.name}
        onSelect={({ name }) =>
          goTo(session, { installed: name, geneTab: "about" })
        }
        empty={genes && "None."}
      >
        {(gene) => (
          <TwoLines
            title={gene.name}
            mark={markOf(gene)}
            note={`@${gene.owner}/${gene.publishedName} ${gene.version}`}
          />
        )}
      </List>
    </>
  );
}

export function InstalledPage(): ReactElement {
  const session = useSession();
  const { genes } = useInstalled();
  const shown = useShown(genes);
  if (!genes) return <Pending />;
  if (!shown) {
    return (
      <EmptyState
        icon={PackageOpen}
        title="Nothing installed"
        text="Genes that you install from a registry are listed here, with their updates."
      >
        <Button primary onClick={() => goTo(session, { shelf: "search" })}>
          Find a gene
        </Button>
      </EmptyState>
    );
  }
  // Unless the registry is known to have it, the project's copy speaks for itself.
  const id =
    shown.latest?.geneId ??
    (shown.state === "current" ? shown.geneId : shown.name);
  return <GenePage key={id} id={id} />;
}
