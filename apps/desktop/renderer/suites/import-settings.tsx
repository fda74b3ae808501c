import type { ImportPlan, InputOf, SuiteShapes } from "@rotifer/engine";
import { parseTolerance } from "@rotifer/engine/presentation";
import type { ReactElement } from "react";
import { TOLERANCE_FORM } from "../cases/expectation-field.tsx";
import { Field } from "../controls/field.tsx";
import { Select, SelectField, type Choices } from "../controls/select.tsx";
import { Tick } from "../controls/tick.tsx";

type Request = InputOf<"suite.planImport">;
type ColumnChoice = NonNullable<Request["columns"]>[number];

export interface Settings extends Pick<
  Request,
  "encoding" | "delimiter" | "decimal" | "headerRow" | "subset" | "validate"
> {
  columns: ColumnChoice[];
  toleranceText: string;
}

export const FIRST_SETTINGS: Settings = { columns: [], toleranceText: "" };

const ENCODINGS: Choices<string | undefined> = [
  [undefined, "Unicode"],
  ["windows-1252", "Western (1252)"],
  ["windows-1250", "Central European (1250)"],
  ["windows-1251", "Cyrillic (1251)"],
  ["macintosh", "Mac Roman"],
  ["gb18030", "Chinese (GB)"],
  ["big5", "Chinese (Big5)"],
  ["shift_jis", "Japanese"],
  ["euc-kr", "Korean"],
];
const DELIMITERS: Choices<string | undefined> = [
  [undefined, "As the file shows"],
  [",", "Comma"],
  [";", "Semicolon"],
  ["\t", "Tab"],
  ["|", "Bar"],
];
const DECIMALS: Choices<Settings["decimal"]> = [
  [undefined, "As the file shows"],
  ["point", "1,234.5"],
  ["comma", "1.234,5"],
];
const HEADERS: Choices<number | undefined> = [
  [undefined, "As the file shows"],
  [0, "None"],
  ...Array.from({ length: 20 }, (_, at) => [at + 1, `Row ${at + 1}`] as const),
];
const TYPES: Choices<ColumnChoice["type"]> = [
  ["string", "text"],
  ["number", "number"],
  ["boolean", "true or false"],
  ["json", "JSON"],
];
const OTHER_PLACES = [
  "name",
  "expectedSubset",
  "expectedSchema",
  "expectedRefusal",
  "tolerance",
  "relativeTolerance",
  "timeout",
];

function placesFor(
  { name, to }: ImportPlan["columns"][number],
  shapes: SuiteShapes | undefined,
): Choices<string | null> {
  const within = (key: string, fields: { name: string }[] = []): string[] => [
    ...(fields.length > 0 ? fields : [{ name }]).map(
      (field) => `${key}.${field.name}`,
    ),
    key,
  ];
  const places = new Set([
    ...within("input", shapes?.input.fields),
    ...within("expectedOutput", shapes?.output.fields),
    ...OTHER_PLACES,
    ...(to === null ? [] : [to]),
  ]);
  const labelOf = (place: string): string =>
    ({ input: "the whole input", expectedOutput: "the whole answer" })[place] ??
    place.replace(/^expectedOutput\./, "expected.");
  return [
    [null, "Leave out"],
    ...[...places].map((place) => [place, labelOf(place)] as const),
  ];
}

interface Props {
  plan: ImportPlan | undefined;
  shapes: SuiteShapes | undefined;
  value: Settings;
  onChange(value: Settings): void;
}

function Columns({
  plan,
  shapes,
  value,
  onChange,
}: Props & { plan: ImportPlan }): ReactElement {
  const chosen = (name: string): ColumnChoice | undefined =>
    value.columns.find(({ column }) => column === name);
  const choose = (column: string, change: Partial<ColumnChoice>): void => {
    const { to: wanted } = change;
    const clashes = (to: string | null | undefined): boolean =>
      Boolean(
        to &&
        wanted &&
        (`${to}.`.startsWith(`${wanted}.`) || wanted.startsWith(`${to}.`)),
      );
    // A place goes to the column that was given it last.
    const others = value.columns
      .filter((one) => one.column !== column)
      .map((one) => (clashes(one.to) ? { ...one, to: null } : one));
    onChange({
      ...value,
      columns: [...others, { ...chosen(column), column, ...change }],
    });
  };
  const isText = plan.unit === "row";
  return (
    <table className="import-table" aria-label="Columns">
      <thead>
        <tr>
          <th>Column</th>
          <th>Fills</th>
          {isText && <th className="narrow">Read as</th>}
        </tr>
      </thead>
      <tbody>
        {plan.columns.map((column) => {
          const { name, example, types } = column;
          const { to = column.to, type } = chosen(name) ?? {};
          const bySchema =
            type || !types
              ? "by schema"
              : types.join(" or ").replace("string", "text");
          return (
            <tr key={name}>
              <th scope="row" title={`${name}\n${example}`}>
                <div className="clip">{name}</div>
                <div className="clip mono small muted">{example}</div>
              </th>
              <td>
                <Select
                  label={`What ${name} fills`}
                  choices={placesFor(column, shapes)}
                  value={to}
                  onChange={(place) => choose(name, { to: place })}
                />
              </td>
              {isText && (
                <td>
                  {to !== null && (
                    <Select
                      label={`Type of ${name}`}
                      choices={[[undefined, bySchema], ...TYPES]}
                      value={type}
                      onChange={(one) => choose(name, { type: one })}
                    />
                  )}
                </td>
              )}
            </tr>
          );
        })}
      </tbody>
    </table>
  );
}

export function ImportSettings(props: Props): ReactElement {
  const { plan, value, onChange } = props;
  const set = (change: Partial<Settings>): void =>
    onChange({ ...value, ...change });
  // These change what the columns are called.
  const reread = (change: Partial<Settings>): void =>
    set({ ...change, columns: [] });
  return (
    <div className="import-settings stack">
      {plan && <Columns {...props} plan={plan} />}
      <div>
        <Tick
          label="Answers may have more fields than these"
          value={value.subset === true}
          onChange={(subset) => set({ subset })}
        />
        <Tick
          label="Take cases that fit no gene's schemas too"
          value={value.validate === false}
          onChange={(takesAll) => set({ validate: !takesAll })}
        />
      </div>
      <div className="import-format">
        <Field
          label="Tolerance, as 0.01 or 2%"
          value={value.toleranceText}
          onChange={(toleranceText) => set({ toleranceText })}
          problem={
            parseTolerance(value.toleranceText) ? undefined : TOLERANCE_FORM
          }
        />
        <SelectField
          label="Encoding"
          choices={ENCODINGS}
          value={value.encoding}
          onChange={(encoding) => reread({ encoding })}
        />
        {(plan?.unit ?? "row") === "row" && (
          <>
            <SelectField
              label="Delimiter"
              choices={DELIMITERS}
              value={value.delimiter}
              onChange={(delimiter) => reread({ delimiter })}
            />
            <SelectField
              label="Numbers"
              choices={DECIMALS}
              value={value.decimal}
              onChange={(decimal) => set({ decimal })}
            />
            <SelectField
              label="Header"
              choices={HEADERS}
              value={value.headerRow}
              onChange={(headerRow) => reread({ headerRow })}
            />
          </>
        )}
      </div>
    </div>
  );
}
