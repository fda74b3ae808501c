import type { Port } from "@rotifer/engine";
import { portsOf, shorten } from "@rotifer/engine/presentation";
import { Handle, Position, type Node, type NodeProps } from "@xyflow/react";
import { Pin } from "lucide-react";
import { memo, type ReactElement } from "react";
import { NODE_ICONS } from "../node-icons.ts";
import type { Face } from "./face.ts";
import { StandingMark } from "./standing-mark.tsx";

const DETAIL_LENGTH = 200;

export type CardNode = Node<Face>;

export const PORT_TITLES: Record<Port, string> = {
  out: "Its output",
  true: "If true",
  false: "If false",
  failure: "If it fails",
};

const Card = memo(function Card({
  kind,
  title,
  detail,
  standing,
  note,
  isPinned,
  isCaught,
}: Face): ReactElement {
  const Icon = NODE_ICONS[kind];
  const isPill = kind === "input" || kind === "output";
  const shown = shorten(detail, DETAIL_LENGTH);
  return (
    <div
      className={isPill ? "node-card pill" : "node-card"}
      data-kind={kind}
      data-standing={standing}
      data-caught={isCaught}
      title={[title, shown, note].filter(Boolean).join("\n")}
    >
      <div className="node-title">
        {isPill && standing !== "idle" ? (
          <StandingMark standing={standing} />
        ) : (
          <Icon className="muted kind-icon" />
        )}
        <span className="clip">{title}</span>
        {isPinned && <Pin className="accent trailing" />}
      </div>
      {!isPill && <div className="node-detail clip">{shown}</div>}
      {!isPill && note && (
        <div className="node-note">
          <StandingMark standing={standing} />
          <span className="clip">{note}</span>
        </div>
      )}
      {kind !== "input" && <Handle type="target" position={Position.Left} />}
      {portsOf(kind).map((port) => (
        <Handle
          key={port}
          id={port}
          type="source"
          position={port === "failure" ? Position.Bottom : Position.Right}
          title={PORT_TITLES[port]}
        />
      ))}
    </div>
  );
});

export function NodeCard({ data }: NodeProps<CardNode>): ReactElement {
  return <Card {...data} />;
}
