import type { AgentNode } from "@rotifer/engine";
import { NODE_TITLES, takesMapping } from "@rotifer/engine/presentation";
import { Trash2 } from "lucide-react";
import { useId, useRef, useState, type ReactElement } from "react";
import { IconButton } from "../../controls/button.tsx";
import { Tabs } from "../../controls/tabs.tsx";
import { removeSelected } from "../canvas/actions.ts";
import { StandingMark } from "../canvas/standing-mark.tsx";
import { renameProblem } from "../graph/edits.ts";
import { NODE_ICONS } from "../node-icons.ts";
import { isPastRun } from "../running.ts";
import { useCue, useEditing } from "../use-editing.ts";
import { RunInput } from "./agent-inspector.tsx";
import { MappingSection } from "./mapping-section.tsx";
import { NodeSettings } from "./node-settings.tsx";
import { Problems } from "./problems.tsx";
import { StepSection, TryButtons } from "./step-section.tsx";
import { WiresSection } from "./wires-section.tsx";
import { useStore } from "../../state/store.ts";

/** Problems of these keys are shown under their fields. */
const CODE_FIELD =
  /^(map(\..*)?|expression|condition|items|prompt|system|message)$/;

/** The name changes on Enter, or on leaving the field, so that a rename is one edit. */
function NameField({ node }: { node: AgentNode }): ReactElement {
  const { document, graph } = useEditing();
  const noteId = useId();
  const field = useRef<HTMLInputElement>(null);
  const [typed, setTyped] = useState<string>();
  const problem =
    typed === undefined
      ? undefined
      : renameProblem(graph, node.id, typed.trim());
  useCue(document, "name", () => {
    field.current?.focus();
    field.current?.select();
  });
  const commit = (): void => {
    setTyped(undefined);
    if (typed === undefined || problem) return;
    const newId = typed.trim();
    document.edit({ type: "rename", id: node.id, newId });
    document.select([newId]);
  };
  return (
    <div className="grow">
      <input
        ref={field}
        className="input node-name title"
        aria-label="Name of the node"
        aria-invalid={problem !== undefined}
        aria-describedby={noteId}
        data-own-undo={typed === undefined ? undefined : true}
        spellCheck={false}
        value={typed ?? node.id}
        onChange={({ target }) => setTyped(target.value)}
        onBlur={commit}
        onKeyDown={({ key }) => {
          if (key === "Escape") setTyped(undefined);
          if (key === "Escape" || (key === "Enter" && !problem))
            document.cue("canvas");
        }}
      />
      <p
        id={noteId}
        className={problem ? "small bad wrap" : "small muted wrap"}
        aria-live="polite"
      >
        {problem ?? NODE_TITLES[node.kind]}
      </p>
    </div>
  );
}

function Setup({ node }: { node: AgentNode }): ReactElement {
  const { check } = useEditing();
  const description = check?.nodes[node.id]?.description;
  const problems = (check?.problems ?? []).filter(
    (problem) =>
      problem.node === node.id && !CODE_FIELD.test(problem.field ?? ""),
  );
  return (
    <>
      <div className="section">
        {description && (
          <p className="muted wrap description" title={description}>
            {description}
          </p>
        )}
        <Problems problems={problems} />
        <NodeSettings node={node} />
      </div>
      {node.kind === "input" && <RunInput />}
      {takesMapping(node.kind) && !node.report && (
        <MappingSection node={node} />
      )}
      <WiresSection node={node} />
    </>
  );
}

export function NodeInspector({ node }: { node: AgentNode }): ReactElement {
  const { document, bench, stale } = useEditing();
  const tab = useStore(document.tab);
  const Icon = NODE_ICONS[node.kind];
  const status = bench.steps.get(node.id)?.status;
  const mark = status && (
    <StandingMark
      standing={stale.has(node.id) || isPastRun(bench) ? "stale" : status}
    />
  );
  return (
    <>
      <div className="node-head">
        <Icon className="muted" />
        <NameField node={node} />
        <IconButton
          icon={Trash2}
          label="Delete the node"
          onClick={() => {
            removeSelected(document);
            document.cue("canvas");
          }}
        />
      </div>
      <Tabs
        label="The node"
        tabs={[
          { id: "setup", label: "Setup" },
          { id: "data", label: <>Data {mark}</> },
        ]}
        selected={tab}
        onSelect={document.tab.set}
      >
        <div className="inspector">
          {tab === "setup" ? (
            <Setup node={node} />
          ) : (
            <StepSection node={node} />
          )}
        </div>
      </Tabs>
      <div className="node-foot">
        <TryButtons node={node} />
      </div>
    </>
  );
}
