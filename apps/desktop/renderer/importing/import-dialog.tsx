import { Import } from "lucide-react";
import { useState, type ReactElement } from "react";
import { Button } from "../controls/button.tsx";
import { Dialog } from "../controls/dialog.tsx";
import { EmptyState } from "../controls/empty-state.tsx";
import { Tabs } from "../controls/tabs.tsx";
import { useSession } from "../project/session.ts";
import { closeDialog } from "../state/dialogs.ts";
import {
  ClawHub,
  PackageFunctions,
  ProjectFunctions,
  Skills,
} from "./candidate-lists.tsx";
import type { Candidate } from "./candidate.ts";
import { ImportForm } from "./import-form.tsx";

const PLACES = [
  { id: "project", label: "This project", View: ProjectFunctions },
  { id: "package", label: "npm package", View: PackageFunctions },
  { id: "skill", label: "Skill", View: Skills },
  { id: "clawhub", label: "ClawHub", View: ClawHub },
];

export function ImportDialog(): ReactElement {
  const [place, setPlace] = useState("project");
  const [chosen, choose] = useState<Candidate>();
  const [domain, setDomain] = useState(useSession().project.defaultDomain);
  return (
    <Dialog
      title="Import a gene"
      description="Make a gene of code that you have. It calls the function where it is, and its schemas come from the types."
      size="wide"
    >
      <div className="gene-import">
        <Tabs
          label="Import from"
          tabs={PLACES}
          selected={place}
          onSelect={(id) => {
            setPlace(id);
            choose(undefined);
          }}
        >
          <div className="import-list column">
            {PLACES.map(
              ({ id, View }) =>
                id === place && (
                  <View key={id} chosen={chosen} onChoose={choose} />
                ),
            )}
          </div>
        </Tabs>
        {chosen ? (
          <ImportForm
            key={chosen.source}
            candidate={chosen}
            domain={domain}
            onDomain={setDomain}
          />
        ) : (
          <div className="stack">
            <EmptyState
              icon={Import}
              title="Choose what to import"
              text="Nothing is written until you press Import."
            />
            <div className="dialog-actions">
              <Button onClick={closeDialog}>Cancel</Button>
            </div>
          </div>
        )}
      </div>
    </Dialog>
  );
}
