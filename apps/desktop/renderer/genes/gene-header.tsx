import { Ellipsis, GitFork, Play } from "lucide-react";
import type { ReactElement } from "react";
import { Button, IconButton } from "../controls/button.tsx";
import { Menu, MenuItem } from "../controls/menu.tsx";
import { showDomain, showGeneTab } from "../project/navigation.ts";
import { useSession } from "../project/session.ts";
import { useOperation } from "../project/use-operation.ts";
import { SAFETY_TAB } from "../project/view.ts";
import { askToPublish } from "../registry/publish-dialog.tsx";
import { showDialog } from "../state/dialogs.ts";
import { useStore } from "../state/store.ts";
import { RUN_KEYS } from "./commands.tsx";
import { FileDialog } from "./file-dialog.tsx";
import { deleteGene } from "./gene-actions.ts";
import { NewRivalDialog, RenameDialog } from "./gene-dialogs.tsx";
import { runGene } from "./running.ts";

export function GeneHeader({ gene }: { gene: string }): ReactElement {
  const session = useSession();
  const listed = useStore(session.genes).genes.find(
    ({ name }) => name === gene,
  );
  const grants = useOperation("grant.list", { gene }).output?.grants;
  return (
    <div className="screen-head">
      <h1 className="title clip" title={listed?.description || gene}>
        {gene}
      </h1>
      {listed && (
        <div className="chips">
          <button
            className="chip clip"
            title="Show this domain in the Arena"
            onClick={() => showDomain(session, listed.domain)}
          >
            {listed.domain}
          </button>
          <span className="chip">{listed.fidelity}</span>
          {grants?.length === 0 && (
            <button
              className="chip clip"
              title="Show its safety scan"
              onClick={() => showGeneTab(session, gene, SAFETY_TAB)}
            >
              no permissions
            </button>
          )}
        </div>
      )}
      <div className="row trailing">
        <Button
          icon={GitFork}
          onClick={() => showDialog(<NewRivalDialog gene={gene} />)}
        >
          New rival
        </Button>
        <Button
          primary
          icon={Play}
          keys={RUN_KEYS}
          onClick={() => void runGene(session, gene)}
        >
          Run
        </Button>
        <Menu
          align="end"
          trigger={<IconButton icon={Ellipsis} label="More actions" />}
        >
          <MenuItem onSelect={() => showDialog(<FileDialog gene={gene} />)}>
            New file…
          </MenuItem>
          <MenuItem onSelect={() => showDialog(<RenameDialog gene={gene} />)}>
            Rename…
          </MenuItem>
          <MenuItem onSelect={() => askToPublish(session, gene)}>
            Publish…
          </MenuItem>
          <MenuItem onSelect={() => deleteGene(session, gene)}>Delete</MenuItem>
        </Menu>
      </div>
    </div>
  );
}
