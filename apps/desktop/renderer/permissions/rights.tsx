import type { OutputOf, Reach } from "@rotifer/engine";
import {
  describeAccess,
  describeNetworkLimits,
  type Right,
} from "@rotifer/engine/presentation";
import {
  Eye,
  FolderOpen,
  Globe,
  KeyRound,
  Network,
  Variable,
  type LucideIcon,
} from "lucide-react";
import type { ReactElement } from "react";

export type GrantStatus = OutputOf<"grant.status">;

export const RIGHT_ICONS: Record<Right["kind"] | Reach["kind"], LucideIcon> = {
  address: Network,
  host: Globe,
  "private-host": Network,
  credential: KeyRound,
  secret: Eye,
  variable: Variable,
  folder: FolderOpen,
};

/** A folder's name must not hide, or turn round, a part of what is being allowed. */
export function visibleSubject({ subject }: Pick<Right, "subject">): string {
  return subject.replace(/[\p{Cc}\p{Cf}\p{Zl}\p{Zp}]/gu, "\ufffd");
}

/** Whether the gene declares this variable to be no secret. */
export function isPlain({ access }: GrantStatus, name: string): boolean {
  return access.variables.some((one) => one.name === name && !one.secret);
}

/** What a gene will reach, in plain words. */
export function Rights({ access }: Pick<GrantStatus, "access">): ReactElement {
  const limits = describeNetworkLimits(access);
  return (
    <div className="section">
      <ul className="rights" aria-label="What it reaches">
        {describeAccess(access).map((right, index) => {
          const Icon = RIGHT_ICONS[right.kind];
          return (
            <li key={index}>
              <Icon className="muted" />
              <span className="wrap">
                {right.verb} <strong>{visibleSubject(right)}</strong>
                {right.rest}
              </span>
            </li>
          );
        })}
      </ul>
      {limits && <p className="small muted">{limits}.</p>}
    </div>
  );
}
