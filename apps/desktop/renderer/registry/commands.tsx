import type { Command } from "../frame/command.ts";
import { domainOf } from "../project/navigation.ts";
import type { Session } from "../project/session.ts";
import { showDialog } from "../state/dialogs.ts";
import { ComparisonDialog, toggleCompared } from "./comparison.tsx";
import { shownGene } from "./gene-page.tsx";
import { askToInstall } from "./install-dialog.tsx";
import { goTo, placeIn } from "./place.ts";
import { askToPublish } from "./publish-dialog.tsx";
import { SEARCH_ID } from "./search-bar.tsx";
import { pullSuite, PushDialog } from "./suite-dialogs.tsx";
import { refreshRegistry } from "./use-registry.ts";

function commandsOfShown(session: Session): Command[] {
  const gene = shownGene.get();
  if (!gene) return [];
  const compare = {
    id: "registry.pick",
    title: `Add ${gene.name} to the comparison, or take it out`,
    run: () => toggleCompared(session, gene),
  };
  if (gene.origin === "project") return [compare];
  return [
    {
      id: "registry.try",
      title: `Try ${gene.name} against my rivals`,
      keys: "Mod+Enter",
      run: () => goTo(session, { geneTab: "try" }),
    },
    {
      id: "registry.install",
      title: `Install ${gene.name} ${gene.version}…`,
      run: () => askToInstall(session, gene.id),
    },
    compare,
  ];
}

function commandsOfDomain(session: Session, domain: string): Command[] {
  return [
    {
      id: "suite.push",
      title: `Push the suite of ${domain} to the registry…`,
      run: () => showDialog(<PushDialog domain={domain} />),
    },
    {
      id: "suite.pull",
      title: `Pull the suite of ${domain} from the registry…`,
      run: () => pullSuite(session, domain),
    },
  ];
}

export function registryCommands(session: Session): Command[] {
  const view = session.view.get();
  const place = placeIn(view);
  const isShown = view.screen === "registry";
  const inView = isShown
    ? place.domain
    : view.screen === "arena"
      ? view.domain
      : undefined;
  const domain = inView ?? domainOf(session, view.gene);
  const compare = {
    id: "registry.compare",
    title: "Compare the chosen genes",
    run: () => showDialog(<ComparisonDialog />),
  };
  return [
    ...commandsOfShown(session),
    ...(place.compared.length > 1 ? [compare] : []),
    {
      id: "registry.search",
      title: "Search the registry",
      keys: isShown ? "Mod+F" : undefined,
      run() {
        goTo(session, { shelf: "search" });
        requestAnimationFrame(() =>
          document.getElementById(SEARCH_ID)?.focus(),
        );
      },
    },
    {
      id: "registry.publish",
      title: "Publish a gene…",
      run: () => askToPublish(session),
    },
    {
      id: "registry.updates",
      title: "Check installed genes for updates",
      run() {
        refreshRegistry();
        goTo(session, { shelf: "installed" });
      },
    },
    {
      id: "registry.rankings",
      title: "Show the registry's rankings",
      run: () => goTo(session, { shelf: "rankings" }),
    },
    {
      id: "registry.leaderboard",
      title: "Show the leaderboard",
      run: () => goTo(session, { shelf: "publishers" }),
    },
    ...(domain === undefined ? [] : commandsOfDomain(session, domain)),
  ];
}
