import type { Conflict, Settlements } from "@rotifer/engine";
import {
  countOf,
  describeExpectation,
  previewJson,
  shorten,
} from "@rotifer/engine/presentation";
import { useState, type ReactElement } from "react";
import { Button } from "../controls/button.tsx";

const PAGE = 25;
const VALUE_LENGTH = 2000;

/** A way to settle many at once. It leaves those for which it gives nothing. */
export interface Rule {
  label: string;
  choose(conflict: Conflict): number | null | undefined;
}

export function unsettled(
  conflicts: Conflict[],
  settlements: Settlements,
): number {
  return conflicts.filter(({ id }) => settlements[id] === undefined).length;
}

interface Props {
  conflicts: Conflict[];
  rules: Rule[];
  /** What taking none of the choices is called. */
  none: string;
  value: Settlements;
  onChange(value: Settlements): void;
}

export function ConflictList({
  conflicts,
  rules,
  none,
  value,
  onChange,
}: Props): ReactElement {
  const [count, setCount] = useState(PAGE);
  const settleAll = ({ choose }: Rule): void => {
    const chosen = conflicts.flatMap((conflict) => {
      const choice = choose(conflict);
      return choice === undefined ? [] : [[conflict.id, choice] as const];
    });
    onChange({ ...value, ...Object.fromEntries(chosen) });
  };
  const left = unsettled(conflicts, value);
  return (
    <div className="stack">
      <div className="row wrapping">
        <h3 className="heading grow" aria-live="polite">
          {countOf(conflicts.length, "conflict")},{" "}
          {left > 0 ? `${left} to settle` : "all settled"}
        </h3>
        {rules.map((rule) => (
          <Button key={rule.label} onClick={() => settleAll(rule)}>
            {rule.label}
          </Button>
        ))}
      </div>
      {conflicts.slice(0, count).map(({ id, input, choices }) => {
        const radio = (choice: number | null): ReactElement => (
          <input
            type="radio"
            name={id}
            checked={value[id] === choice}
            onChange={() => onChange({ ...value, [id]: choice })}
          />
        );
        return (
          <fieldset key={id} className="conflict">
            <legend className="mono wrap">
              {previewJson(input, VALUE_LENGTH)}
            </legend>
            {choices.map((choice, index) => (
              <label key={index} className="choice">
                {radio(index)}
                <span className="mono wrap grow">
                  {describeExpectation(choice.case, VALUE_LENGTH)}
                </span>
                <span className="small muted wrap">
                  {shorten(choice.from.join(", "), 80)}
                </span>
              </label>
            ))}
            <label className="choice muted">
              {radio(null)}
              {none}
            </label>
          </fieldset>
        );
      })}
      {count < conflicts.length && (
        <div>
          <Button onClick={() => setCount(count + 4 * PAGE)}>
            Show more of the other {conflicts.length - count}
          </Button>
        </div>
      )}
    </div>
  );
}
