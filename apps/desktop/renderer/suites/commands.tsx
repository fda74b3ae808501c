import type { Command } from "../frame/command.ts";
import { domainOf } from "../project/navigation.ts";
import type { Session } from "../project/session.ts";
import { showDialog } from "../state/dialogs.ts";
import { gridCommands } from "./grid-commands.tsx";
import { ImportDialog } from "./import-dialog.tsx";
import { sheetOf } from "./sheet.ts";
import { startSharedSuite } from "./start-dialog.tsx";
import { showSuite, suiteAt, suiteView, type SuiteRef } from "./suite-files.ts";
import { switchView } from "./switch-view.ts";

function commandsOfShown(session: Session, gene: string): Command[] {
  const { screen, file = "" } = session.view.get();
  const { document } = session.documents.files.get().get(file) ?? {};
  if (screen !== "genes" || !document || !suiteAt(session, gene, file))
    return [];
  const sheet = sheetOf(document);
  const other = suiteView.get() === "grid" ? "text" : "grid";
  return [
    {
      id: "suite.switch",
      title: `Show the suite as ${other === "grid" ? "a grid" : "text"}`,
      run: () => switchView(session, sheet, other),
    },
    // With their keys, they would act while the focus is elsewhere.
    ...(other === "text"
      ? gridCommands(sheet).map(({ keys: _keys, ...command }) => command)
      : []),
  ];
}

export function suiteCommands(session: Session, gene: string): Command[] {
  const domain = domainOf(session, gene);
  const commandsOf = (id: string, name: string, suite: SuiteRef): Command[] => [
    {
      id: `suite.edit.${id}`,
      title: `Edit ${name}`,
      run: () => showSuite(session, suite, gene),
    },
    {
      id: `suite.import.${id}`,
      title: `Import cases into ${name}…`,
      run: () => showDialog(<ImportDialog suite={suite} />),
    },
  ];
  const own = [
    ...commandsOfShown(session, gene),
    ...commandsOf("own", `the own suite of ${gene}`, { gene }),
  ];
  if (domain === undefined) return own;
  const summary = session.ranking.state
    .get()
    .standings?.domains.find((one) => one.domain === domain);
  const start = {
    id: "suite.start",
    title: `Start the shared suite of ${domain} from its rivals' cases`,
    run: () => startSharedSuite(session, domain),
  };
  return [
    ...own,
    ...commandsOf("shared", `the shared suite of ${domain}`, { domain }),
    ...(summary?.sharedCases === null ? [start] : []),
  ];
}
