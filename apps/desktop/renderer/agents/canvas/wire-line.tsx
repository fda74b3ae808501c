import {
  BaseEdge,
  EdgeLabelRenderer,
  getBezierPath,
  getSmoothStepPath,
  type Edge,
  type EdgeProps,
} from "@xyflow/react";
import { memo, type ReactElement } from "react";
import { StandingMark } from "./standing-mark.tsx";

/** Wide enough to drop a node into without aiming. */
const TARGET_WIDTH = 32;

export type WireEdge = Edge<{
  problem?: { severity: "error" | "warning"; message: string };
}>;

export const WireLine = memo(function WireLine(
  props: EdgeProps<WireEdge>,
): ReactElement {
  // A failure leaves from below, and a curve from there would cross its own node.
  const [path, x, y] =
    props.sourceHandleId === "failure"
      ? getSmoothStepPath({ ...props, borderRadius: 12, offset: 22 })
      : getBezierPath(props);
  const problem = props.data?.problem;
  return (
    <>
      <BaseEdge path={path} interactionWidth={TARGET_WIDTH} />
      {problem && (
        <EdgeLabelRenderer>
          <div className="wire-mark" style={{ translate: `${x}px ${y}px` }}>
            <StandingMark standing={problem.severity} />
          </div>
        </EdgeLabelRenderer>
      )}
      {problem && <title>{problem.message}</title>}
    </>
  );
});
