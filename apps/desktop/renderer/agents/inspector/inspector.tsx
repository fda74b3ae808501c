import type { Wire } from "@rotifer/engine";
import { countOf, wireId } from "@rotifer/engine/presentation";
import { useRef, type ReactElement } from "react";
import { Tick } from "../../controls/tick.tsx";
import { Button } from "../../controls/button.tsx";
import { JsonView } from "../../controls/json-view.tsx";
import {
  duplicateSelected,
  removeSelected,
  selectedNodes,
} from "../canvas/actions.ts";
import { PORT_TITLES } from "../canvas/node-card.tsx";
import { withChanges } from "../graph/edits.ts";
import { useCue, useEditing } from "../use-editing.ts";
import { AgentInspector } from "./agent-inspector.tsx";
import { NodeInspector } from "./node-inspector.tsx";
import { Problems } from "./problems.tsx";
import { RunSection } from "./run-section.tsx";

function DeleteButton(): ReactElement {
  const { document } = useEditing();
  const remove = (): void => {
    removeSelected(document);
    document.cue("canvas");
  };
  return (
    <Button keys="Delete" onClick={remove}>
      Delete
    </Button>
  );
}

function WireInspector({ wire }: { wire: Wire }): ReactElement {
  const { document, check, bench } = useEditing();
  const { from, port = "out", to } = wire;
  const source = bench.steps.get(from);
  return (
    <div className="inspector">
      <div className="section">
        <h2 className="title wrap">
          {from} → {to}
        </h2>
        {port !== "out" && <p className="muted">{PORT_TITLES[port]}</p>}
        <Tick
          label={`Only wait for ${from}: take no input, and run even if it is skipped`}
          value={wire.waits ?? false}
          onChange={(isOn) =>
            document.edit({
              type: "connect",
              wire: withChanges(wire, { waits: isOn || undefined }),
              replacing: wireId(wire),
            })
          }
        />
        <Problems
          problems={
            check?.problems.filter((one) => one.wire === wireId(wire)) ?? []
          }
        />
        <div className="row wrapping">
          <Button keys="N" onClick={() => document.cue("palette")}>
            Insert a node
          </Button>
          <DeleteButton />
        </div>
      </div>
      {!wire.waits && source?.port === port && port !== "failure" && (
        <RunSection node={from}>
          <JsonView label="What it carried" value={source.output} />
        </RunSection>
      )}
    </div>
  );
}

function Shown(): ReactElement {
  const { document, graph, selection } = useEditing();
  const [node, ...otherNodes] = selectedNodes(document);
  const [wire, ...otherWires] = graph.wires.filter((one) =>
    selection.has(wireId(one)),
  );
  // A rename leaves a node in its place, and so leaves the focus in its field.
  if (node && otherNodes.length === 0)
    return <NodeInspector key={graph.nodes.indexOf(node)} node={node} />;
  if (!node && wire && otherWires.length === 0)
    return <WireInspector wire={wire} />;
  if (!node && !wire) return <AgentInspector />;
  return (
    <div className="inspector">
      <h2 className="title">
        {node
          ? countOf(otherNodes.length + 1, "node")
          : countOf(otherWires.length + 1, "wire")}{" "}
        selected
      </h2>
      <div className="row wrapping">
        {node && (
          <Button keys="Mod+D" onClick={() => duplicateSelected(document)}>
            Duplicate
          </Button>
        )}
        <DeleteButton />
      </div>
    </div>
  );
}

export function Inspector(): ReactElement {
  const { document } = useEditing();
  const element = useRef<HTMLDivElement>(null);
  useCue(document, "inspector", () => {
    const find = (selector: string): HTMLElement | null | undefined =>
      element.current?.querySelector<HTMLElement>(
        `.inspector :is(${selector})`,
      );
    (
      find("[aria-invalid=true]") ??
      find("textarea, select, [role=textbox], button") ??
      element.current
    )?.focus();
  });
  return (
    <div
      ref={element}
      className="column agent-inspector"
      tabIndex={-1}
      onKeyDown={({ key, defaultPrevented }) =>
        key === "Escape" && !defaultPrevented && document.cue("canvas")
      }
    >
      <Shown />
    </div>
  );
}
