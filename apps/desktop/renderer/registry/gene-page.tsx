import { describeOrigin } from "@rotifer/engine/presentation";
import { Download, Ellipsis, Swords, Upload } from "lucide-react";
import { useEffect, type ReactElement } from "react";
import { Banner } from "../controls/banner.tsx";
import { Button, IconButton, LinkButton } from "../controls/button.tsx";
import { Menu, MenuItem } from "../controls/menu.tsx";
import { onDemand } from "../controls/on-demand.tsx";
import { Tabs, type Tab } from "../controls/tabs.tsx";
import { perform } from "../frame/command.ts";
import { showGene } from "../project/navigation.ts";
import { useSession } from "../project/session.ts";
import { useOperation } from "../project/use-operation.ts";
import { createStore } from "../state/store.ts";
import { About } from "./about.tsx";
import { toggleCompared } from "./comparison.tsx";
import { askToInstall } from "./install-dialog.tsx";
import {
  installedAs,
  rollBack,
  uninstall,
  useInstalled,
  type Installed,
} from "./installed.ts";
import { Pending } from "./pending.tsx";
import { goTo, type GeneTab } from "./place.ts";
import { askToPublish } from "./publish-dialog.tsx";
import { Tryout } from "./tryout.tsx";
import {
  useAddress,
  usePlace,
  useRegistry,
  type Detail,
} from "./use-registry.ts";
import { Versions } from "./versions.tsx";

const Source = onDemand(async () => (await import("./source.tsx")).Source);

/** The gene whose page is in view, for the palette. */
export const shownGene = createStore<Detail | undefined>(undefined);

const TABS: (Tab<GeneTab> & { origins: string[] })[] = [
  { id: "about", label: "About", origins: ["project", "registry", "shipped"] },
  {
    id: "source",
    label: "Source",
    origins: ["project", "registry", "shipped"],
  },
  { id: "versions", label: "Versions", origins: ["registry"] },
  { id: "try", label: "Against my rivals", origins: ["registry", "shipped"] },
];

interface Props {
  gene: Detail;
  installed: Installed | undefined;
}

function Actions({ gene, installed }: Props): ReactElement {
  const session = useSession();
  const isCompared = usePlace().compared.some(({ id }) => id === gene.id);
  const ownName =
    installed?.name ?? (gene.origin === "project" ? gene.name : undefined);
  const snapshot = useOperation("gene.rollback", {}).output?.available.find(
    ({ name }) => name === ownName,
  );
  const isHere = gene.origin === "project" || installed?.geneId === gene.id;
  const isUpgrade = installed?.latest?.geneId === gene.id;
  const install = (): Promise<void> =>
    askToInstall(session, gene.id, installed?.name);
  return (
    <div className="row wrapping">
      {!isHere && (
        <Button primary icon={Download} onClick={() => perform(install)}>
          {installed
            ? `${isUpgrade ? "Upgrade" : "Change"} to ${gene.version}…`
            : "Install…"}
        </Button>
      )}
      {gene.origin === "project" && !installed && (
        <Button
          primary
          icon={Upload}
          onClick={() => perform(() => askToPublish(session, gene.name))}
        >
          Publish…
        </Button>
      )}
      {gene.origin !== "project" && (
        <Button icon={Swords} onClick={() => goTo(session, { geneTab: "try" })}>
          Try against my rivals
        </Button>
      )}
      {ownName && isHere && (
        <Button onClick={() => showGene(session, ownName)}>
          Open in the editor
        </Button>
      )}
      <Button onClick={() => toggleCompared(session, gene)}>
        {isCompared ? "Do not compare" : "Compare"}
      </Button>
      {ownName && (snapshot || installed) && (
        <Menu trigger={<IconButton icon={Ellipsis} label="More actions" />}>
          {snapshot && (
            <MenuItem onSelect={() => rollBack(session, ownName)}>
              Roll back to {snapshot.replacedVersion ?? "its snapshot"}
            </MenuItem>
          )}
          {installed && (
            <MenuItem onSelect={() => uninstall(session, ownName)}>
              Uninstall
            </MenuItem>
          )}
        </Menu>
      )}
    </div>
  );
}

function Notice({ gene, installed }: Props): ReactElement | undefined {
  const session = useSession();
  if (gene.origin === "registry" && !gene.published)
    return (
      <Banner text="This version is unpublished, so others cannot find it." />
    );
  if (installed?.latest && installed.latest.geneId !== gene.id) {
    const { geneId, version } = installed.latest;
    return (
      <Banner
        text={`This project has ${installed.version}, and ${version} is out.`}
      >
        <Button
          onClick={() =>
            perform(() => askToInstall(session, geneId, installed.name))
          }
        >
          Upgrade…
        </Button>
      </Banner>
    );
  }
  if (installed?.state === "unpublished")
    return (
      <Banner
        text={`The registry no longer offers ${installed.version}. Your copy keeps working.`}
      />
    );
  if (installed?.state === "other-registry")
    return (
      <Banner text="It came from another registry, so updates are not looked for." />
    );
  return undefined;
}

export function GenePage({ id }: { id: string }): ReactElement {
  const session = useSession();
  const { geneTab } = usePlace();
  const registry = useAddress();
  const { output: gene, failure } = useRegistry(
    "gene.detail",
    { gene: id },
    { followsFiles: true },
  );
  const all = useInstalled().genes;
  useEffect(() => {
    shownGene.set(gene);
    return () => shownGene.set(undefined);
  }, [gene]);
  if (!gene) return <Pending failure={failure} />;

  const { origin, name, owner, version, domain, fidelity, description } = gene;
  const installed = installedAs(all, gene);
  const tabs = TABS.filter(({ origins }) => origins.includes(origin));
  const tab = tabs.find((one) => one.id === geneTab)?.id ?? "about";
  return (
    <>
      <Notice gene={gene} installed={installed} />
      <div className="registry-head">
        <div className="row wrapping">
          <h2 className="title wrap">{name}</h2>
          <span className="muted wrap">{version}</span>
          <button
            className="chip clip"
            title="Show its rankings"
            onClick={() => goTo(session, { shelf: "rankings", domain })}
          >
            {domain}
          </button>
          <span className="chip clip">{fidelity}</span>
          {installed && (
            <span className="chip clip">
              {installed.version} installed
              {installed.name !== name && ` as ${installed.name}`}
            </span>
          )}
        </div>
        <p className="small muted wrap">
          {origin === "registry" && (
            <>
              <LinkButton
                onClick={() =>
                  goTo(session, { shelf: "publishers", publisher: owner })
                }
              >
                @{owner}
              </LinkButton>
              {" · "}
            </>
          )}
          {describeOrigin(origin, registry)}
        </p>
        {description && (
          <p className="registry-description wrap" title={description}>
            {description}
          </p>
        )}
        <Actions gene={gene} installed={installed} />
      </div>
      <Tabs
        label="About the gene"
        tabs={tabs}
        selected={tab}
        onSelect={(chosen) => goTo(session, { geneTab: chosen })}
      >
        {tab === "about" && <About gene={gene} />}
        {tab === "source" && <Source gene={gene} />}
        {tab === "versions" && <Versions gene={gene} installed={installed} />}
        {tab === "try" && <Tryout gene={gene} />}
      </Tabs>
    </>
  );
}
