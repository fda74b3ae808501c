import type { Remark } from "@rotifer/engine/presentation";
import type { ReactElement } from "react";
import { LinkButton } from "../controls/button.tsx";

interface Props {
  remarks: Remark[];
  /** Leads to what is behind a remark, where that is still to be had. */
  onOpen?(remark: Remark): void;
}

export function Remarks({ remarks, onOpen }: Props): ReactElement {
  return (
    <span className="remarks">
      {remarks.map((remark) => {
        const { text, isGood } = remark;
        const tone = isGood === undefined ? "muted" : isGood ? "good" : "bad";
        return onOpen ? (
          <LinkButton
            key={text}
            className={`plain wrap ${tone}`}
            onClick={() => onOpen(remark)}
          >
            {text}
          </LinkButton>
        ) : (
          <span key={text} className={`wrap ${tone}`}>
            {text}
          </span>
        );
      })}
    </span>
  );
}
