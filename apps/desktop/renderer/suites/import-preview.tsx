import type { ImportPlan, Settlements } from "@rotifer/engine";
import {
  countOf,
  describeExpectation,
  describeRowProblem,
  previewJson,
} from "@rotifer/engine/presentation";
import type { ReactElement } from "react";
import { Banner } from "../controls/banner.tsx";
import { ConflictList, type Rule } from "./conflict-list.tsx";

const RULES: Rule[] = [
  { label: "Keep the first of each", choose: () => 0 },
  {
    label: "Take the last of each",
    choose: ({ choices }) => choices.length - 1,
  },
];

function Sample({
  plan: { sample, unit, duplicates, rows },
}: {
  plan: ImportPlan;
}): ReactElement {
  const twins = new Map(duplicates.map(({ row, of }) => [row, of]));
  const hasNames = sample.some((one) => one.case.name !== undefined);
  return (
    <table className="import-table">
      <caption className="heading">
        {sample.length < rows ? `${sample.length} of the cases` : "Cases"}
      </caption>
      <thead>
        <tr>
          <th className="number">{unit}</th>
          {hasNames && <th className="narrow">Name</th>}
          <th>Input</th>
          <th>Expects</th>
        </tr>
      </thead>
      <tbody>
        {sample.map(({ row, case: one }) => (
          <tr key={row}>
            <td className="muted">{row}</td>
            {hasNames && <td className="wrap">{one.name}</td>}
            <td className="mono wrap">{previewJson(one.input, 200)}</td>
            <td className="mono wrap">
              {describeExpectation(one, 200)}{" "}
              {twins.has(row) && (
                <span className="chip">same as {twins.get(row)}</span>
              )}
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

interface Props {
  plan: ImportPlan;
  settlements: Settlements;
  onSettle(settlements: Settlements): void;
}

export function ImportPreview({
  plan,
  settlements,
  onSettle,
}: Props): ReactElement {
  const {
    unit,
    notes,
    missing,
    problems,
    problemCount,
    conflicts,
    duplicateCount,
  } = plan;
  if (missing)
    return <Banner text={`Choose the column that holds ${missing}.`} />;
  return (
    <>
      <p role="status">
        {countOf(plan.rows, unit)}: {plan.fresh.toLocaleString("en-US")} new
        {duplicateCount > 0 &&
          `, ${countOf(duplicateCount, "duplicate")} to leave out`}
        {conflicts.length > 0 && `, ${countOf(conflicts.length, "conflict")}`}.
      </p>
      {notes.map((note) => (
        <p key={note} className="muted wrap">
          {note}
        </p>
      ))}
      {problemCount > 0 ? (
        <div className="section">
          <h3 className="heading bad">
            {countOf(problemCount, "problem")} to mend before anything is
            imported
          </h3>
          <ul className="import-problems" aria-label="Problems">
            {problems.map((problem, index) => (
              <li key={index} className="wrap">
                {describeRowProblem(unit, problem)}
              </li>
            ))}
            {problemCount > problems.length && (
              <li className="muted">
                and {problemCount - problems.length} more
              </li>
            )}
          </ul>
        </div>
      ) : (
        conflicts.length > 0 && (
          <ConflictList
            conflicts={conflicts}
            rules={RULES}
            none="Import nothing for this input"
            value={settlements}
            onChange={onSettle}
          />
        )
      )}
      {duplicateCount > 0 && (
        <details>
          <summary>{countOf(duplicateCount, "duplicate")}</summary>
          <ul className="import-problems">
            {plan.duplicates.map(({ row, of }) => (
              <li key={row}>
                {unit} {row} is the same as {of}
              </li>
            ))}
          </ul>
        </details>
      )}
      {plan.sample.length > 0 && <Sample plan={plan} />}
    </>
  );
}
