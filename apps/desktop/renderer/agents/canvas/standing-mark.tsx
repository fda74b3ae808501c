import {
  Ban,
  Check,
  CircleAlert,
  History,
  LoaderCircle,
  Minus,
  TriangleAlert,
  X,
  type LucideIcon,
} from "lucide-react";
import type { ReactElement } from "react";
import type { Standing } from "./face.ts";

const MARKS: Record<Standing, [LucideIcon, string] | undefined> = {
  idle: undefined,
  running: [LoaderCircle, "accent spinner"],
  ok: [Check, "good"],
  failed: [X, "bad"],
  skipped: [Minus, "muted"],
  cancelled: [Ban, "muted"],
  stale: [History, "muted"],
  error: [CircleAlert, "bad"],
  warning: [TriangleAlert, "warn"],
};

export function StandingMark({
  standing,
}: {
  standing: Standing;
}): ReactElement | undefined {
  const [Icon, className] = MARKS[standing] ?? [];
  return Icon && <Icon className={className} />;
}
