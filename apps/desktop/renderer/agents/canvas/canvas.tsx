import {
  Background,
  MiniMap,
  Panel,
  ReactFlow,
  SelectionMode,
  useReactFlow,
  useViewportStore,
  type EdgeChange,
  type NodeChange,
} from "@xyflow/react";
import { Maximize, ZoomIn, ZoomOut } from "lucide-react";
import {
  useEffect,
  useEffectEvent,
  useMemo,
  useRef,
  useState,
  type ReactElement,
} from "react";
import { IconButton } from "../../controls/button.tsx";
import type { AgentDocument } from "../agent-document.ts";
import { positionOf, rightOf, type Point } from "../graph/layout.ts";
import { isPastRun } from "../running.ts";
import { useCue, useEditing } from "../use-editing.ts";
import { selectedNodes } from "./actions.ts";
import { EDGE_TYPES, edgesOf, NODE_TYPES, nodesOf } from "./elements.ts";
import { pressOnCanvas } from "./keys.ts";
import type { CardNode } from "./node-card.tsx";
import { useClipboard } from "./use-clipboard.ts";
import { useDrop } from "./use-drop.ts";
import { useWiring } from "./use-wiring.ts";
import type { WireEdge } from "./wire-line.tsx";

const FIT = { maxZoom: 1, padding: "24px" } as const;
const LEFT_MIDDLE: [number, number] = [0, 0.5];
const GRID: [number, number] = [8, 8];
const PAN_BUTTONS = [1, 2];
const ADDING_KEYS = ["Shift", "Meta", "Control"];
const NO_CREDIT = { hideAttribution: true };
/** Below this, only the titles of nodes can be read, and they are drawn larger. */
const FAR_ZOOM = 0.4;
const NODES_FOR_A_MAP = 25;
const NOTHING_DRAGGED: ReadonlyMap<string, Point> = new Map();

function followSelection(
  document: AgentDocument,
  changes: Iterable<NodeChange | EdgeChange>,
): void {
  const ids = new Set(document.selection.get());
  let hasChanged = false;
  for (const change of changes) {
    if (change.type !== "select" || ids.has(change.id) === change.selected)
      continue;
    hasChanged = true;
    if (change.selected) ids.add(change.id);
    else ids.delete(change.id);
  }
  if (hasChanged) document.select(ids);
}

function marked<Item extends { id: string; className?: string }>(
  items: Item[],
  target: string | undefined,
): Item[] {
  if (target === undefined) return items;
  return items.map((item) =>
    item.id === target ? { ...item, className: "drop-target" } : item,
  );
}

export function Canvas(): ReactElement {
  const { document, graph, selection, check, stale, bench } = useEditing();
  const { steps } = bench;
  const isPast = isPastRun(bench);
  const flow = useReactFlow();
  const element = useRef<HTMLDivElement>(null);
  const drop = useDrop(document);
  const wiring = useWiring(document);
  useClipboard(document, element);

  // A drag is one edit, made at its end. Until then only the nodes that move are drawn again.
  const [dragged, setDragged] = useState(NOTHING_DRAGGED);
  const [resting, edges] = useMemo(() => {
    const shown = { graph, selection, check, stale, steps, isPast };
    return [
      marked(nodesOf(shown), drop.target),
      marked(edgesOf(shown), drop.target),
    ];
  }, [graph, selection, check, stale, steps, isPast, drop.target]);
  const nodes = useMemo(
    () =>
      resting.map((node) => {
        const position = dragged.get(node.id);
        return position ? { ...node, position } : node;
      }),
    [resting, dragged],
  );
  const onNodesChange = (changes: Iterable<NodeChange<CardNode>>): void => {
    followSelection(document, changes);
    const moves = [...changes].filter((change) => change.type === "position");
    if (moves.length === 0) return;
    const positions = new Map(
      moves.flatMap(({ id, position }) => (position ? [[id, position]] : [])),
    );
    const isUnderWay = moves.some(({ dragging }) => dragging);
    if (!isUnderWay) document.edit({ type: "move", positions });
    setDragged(isUnderWay ? positions : NOTHING_DRAGGED);
  };

  const reveal = useEffectEvent(() => {
    const node = selectedNodes(document).at(-1);
    const frame = element.current?.getBoundingClientRect();
    // What the pointer selects is in view already, and must not move from under it.
    if (!node || !frame || element.current?.matches(":active")) return;
    const { x, y } = positionOf(node);
    const left = flow.flowToScreenPosition({ x, y });
    const right = flow.flowToScreenPosition({ x: rightOf(node), y });
    if (
      left.x >= frame.left &&
      right.x <= frame.right &&
      left.y > frame.top &&
      left.y < frame.bottom
    )
      return;
    void flow.setCenter((x + rightOf(node)) / 2, y, { zoom: flow.getZoom() });
  });
  useEffect(() => reveal(), [selection]);
  const focus = (): void => element.current?.focus({ preventScroll: true });
  useCue(document, "canvas", focus);
  useCue(document, "fit", () => void flow.fitView(FIT));

  // The panes take a moment to find their sizes, so the graph is fitted until it is first touched.
  const size = useViewportStore(({ width, height }) => width * height);
  const isFar = useViewportStore(
    ({ transform: [, , zoom] }) => zoom < FAR_ZOOM,
  );
  const isTouched = useRef(false);
  const touch = (): void => void (isTouched.current = true);
  const { fitView } = flow;
  useEffect(() => {
    if (size > 0 && !isTouched.current) void fitView(FIT);
  }, [fitView, size]);

  // React Flow takes its keys from the whole page, and would swallow a space typed in Monaco.
  const [hasFocus, setHasFocus] = useState(false);

  const spoken = resting.filter(({ selected }) => selected);
  return (
    <div
      className="agent-canvas"
      data-far={isFar}
      onFocus={touch}
      onWheelCapture={touch}
      {...drop.handlers}
    >
      <ReactFlow<CardNode, WireEdge>
        ref={element}
        aria-label="Graph"
        tabIndex={0}
        onPointerDownCapture={focus}
        onFocus={({ target, currentTarget }) =>
          setHasFocus(target === currentTarget)
        }
        onBlur={() => setHasFocus(false)}
        onKeyDown={({ target, currentTarget, nativeEvent }) =>
          target === currentTarget && pressOnCanvas(document, nativeEvent)
        }
        nodes={nodes}
        edges={edges}
        nodeTypes={NODE_TYPES}
        edgeTypes={EDGE_TYPES}
        onNodesChange={onNodesChange}
        onEdgesChange={(changes) => followSelection(document, changes)}
        {...wiring}
        nodeOrigin={LEFT_MIDDLE}
        minZoom={0.1}
        snapToGrid
        snapGrid={GRID}
        panOnScroll
        panActivationKeyCode={hasFocus ? "Space" : null}
        panOnDrag={PAN_BUTTONS}
        selectionOnDrag
        selectionMode={SelectionMode.Partial}
        selectionKeyCode={null}
        multiSelectionKeyCode={ADDING_KEYS}
        zoomOnDoubleClick={false}
        connectOnClick={false}
        deleteKeyCode={null}
        disableKeyboardA11y
        nodesFocusable={false}
        edgesFocusable={false}
        proOptions={NO_CREDIT}
      >
        {!isFar && <Background gap={24} size={2} />}
        {graph.nodes.length >= NODES_FOR_A_MAP && (
          <MiniMap
            pannable
            width={140}
            height={90}
            ariaLabel="Map of the graph"
          />
        )}
        <Panel position="bottom-left" className="zoom-buttons">
          <IconButton
            icon={ZoomIn}
            label="Zoom in"
            onClick={() => void flow.zoomIn()}
          />
          <IconButton
            icon={ZoomOut}
            label="Zoom out"
            onClick={() => void flow.zoomOut()}
          />
          <IconButton
            icon={Maximize}
            label="Fit the graph (F)"
            onClick={() => document.cue("fit")}
          />
        </Panel>
      </ReactFlow>
      <p className="unseen" aria-live="polite">
        {spoken.length > 1
          ? `${spoken.length} nodes selected`
          : spoken[0]?.ariaLabel}
      </p>
    </div>
  );
}
