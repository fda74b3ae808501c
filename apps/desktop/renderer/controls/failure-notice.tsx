import type { SourceLocation } from "@rotifer/engine";
import { shorten } from "@rotifer/engine/presentation";
import { CircleAlert } from "lucide-react";
import type { ReactElement, ReactNode } from "react";
import type { ShownFailure } from "../connection/call.ts";
import { Advice } from "./advice.tsx";
import { LinkButton } from "./button.tsx";

const MESSAGE_LENGTH = 2000;
const MOST_PLACES = 6;

export function describePlace({ file, line }: SourceLocation): string {
  return `${file}:${line}`;
}

interface Props {
  failure: ShownFailure;
  /** Makes links of its places. */
  onOpen?(location: SourceLocation): void;
  children?: ReactNode;
}

/** The cause, the place and the next step. */
export function FailureNotice({
  failure,
  onOpen,
  children,
}: Props): ReactElement {
  const { message, hint, code, docs, location, trace = [] } = failure;
  const places = new Map(
    [...(location ? [location] : []), ...trace].map((place) => [
      describePlace(place),
      place,
    ]),
  );
  return (
    <div className="failure" role="alert">
      <CircleAlert className="bad" />
      <div className="failure-text">
        <p className="failure-message">{shorten(message, MESSAGE_LENGTH)}</p>
        {[...places].slice(0, MOST_PLACES).map(([name, place]) => (
          <p key={name} className="mono small">
            {onOpen ? (
              <LinkButton onClick={() => onOpen(place)}>{name}</LinkButton>
            ) : (
              name
            )}
          </p>
        ))}
        <p className="muted">
          <Advice text={hint} />{" "}
          {code && (
            <span className="mono small" title={`Explained in ${docs}`}>
              ({code})
            </span>
          )}
        </p>
        {children}
      </div>
    </div>
  );
}
