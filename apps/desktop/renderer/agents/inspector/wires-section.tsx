/** A node's wires as a list, which is how the keyboard gets at them. */
import type { AgentNode, Port, Wire } from "@rotifer/engine";
import { ancestorsOf, portsOf, wireId } from "@rotifer/engine/presentation";
import { ArrowUp, Plus, X } from "lucide-react";
import type { ReactElement } from "react";
import { IconButton, LinkButton } from "../../controls/button.tsx";
import { Menu, MenuItem } from "../../controls/menu.tsx";
import { PORT_TITLES } from "../canvas/node-card.tsx";
import { wireFrom } from "../graph/pieces.ts";
import { useEditing } from "../use-editing.ts";
import { Section } from "./section.tsx";

function WireRow({
  wire,
  end,
  canRise,
}: {
  wire: Wire;
  end: "from" | "to";
  canRise?: boolean;
}): ReactElement {
  const { document } = useEditing();
  const id = wireId(wire);
  const name = `the wire ${end} ${wire[end]}`;
  const show = (): void => {
    document.select([id]);
    document.cue("canvas");
  };
  const remove = (): void => {
    document.edit({ type: "remove", ids: new Set([id]) });
    document.cue("canvas");
  };
  return (
    <div className="row wire-row">
      <LinkButton className="clip grow" title={`Select ${name}`} onClick={show}>
        {wire[end]}
        {end === "from" && (wire.port ?? "out") !== "out" && ` (${wire.port})`}
      </LinkButton>
      {canRise && (
        <IconButton
          icon={ArrowUp}
          label={`Count ${name} sooner`}
          onClick={() => document.edit({ type: "promote", wire: id })}
        />
      )}
      <IconButton icon={X} label={`Delete ${name}`} onClick={remove} />
    </div>
  );
}

function Targets({ from, port }: { from: string; port: Port }): ReactElement {
  const { document, graph } = useEditing();
  const barred = ancestorsOf(graph.wires, from).add(from);
  for (const wire of graph.wires)
    if (wire.from === from && (wire.port ?? "out") === port)
      barred.add(wire.to);
  const addNode = (): void => {
    document.pendingPlace.set({ after: { from, port } });
    // Once the menu has given the focus back.
    setTimeout(() => document.cue("palette"), 20);
  };
  return (
    <>
      <MenuItem onSelect={addNode}>A new node…</MenuItem>
      {graph.nodes
        .filter(({ id, kind }) => kind !== "input" && !barred.has(id))
        .map(({ id }) => (
          <MenuItem
            key={id}
            onSelect={() =>
              document.edit({
                type: "connect",
                wire: wireFrom({ from, port }, id),
              })
            }
          >
            {id}
          </MenuItem>
        ))}
    </>
  );
}

export function WiresSection({ node }: { node: AgentNode }): ReactElement {
  const { wires } = useEditing().graph;
  const arriving = wires.filter(({ to }) => to === node.id);
  return (
    <Section title="Wires">
      <div className="wire-table small">
        {arriving.length > 0 && (
          <>
            <span className="muted">From</span>
            <div>
              {arriving.map((wire, place) => (
                <WireRow
                  key={wireId(wire)}
                  wire={wire}
                  end="from"
                  canRise={node.kind === "merge" && place > 0}
                />
              ))}
            </div>
            <span />
          </>
        )}
        {portsOf(node.kind).flatMap((port) => [
          <span key={`${port} title`} className="muted">
            {PORT_TITLES[port]}
          </span>,
          <div key={`${port} wires`}>
            {wires
              .filter(
                (wire) =>
                  wire.from === node.id && (wire.port ?? "out") === port,
              )
              .map((wire) => (
                <WireRow key={wireId(wire)} wire={wire} end="to" />
              ))}
          </div>,
          <Menu
            key={port}
            align="end"
            trigger={
              <IconButton icon={Plus} label={`${PORT_TITLES[port]}: wire to`} />
            }
          >
            <Targets from={node.id} port={port} />
          </Menu>,
        ])}
      </div>
    </Section>
  );
}
