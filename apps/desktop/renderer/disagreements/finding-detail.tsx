import type { Disagreement, DomainSummary } from "@rotifer/engine";
import {
  rulingFor,
  visibleJson,
  type Ruling,
} from "@rotifer/engine/presentation";
import { useId, useState, type ReactElement, type ReactNode } from "react";
import { failureOf, type ShownFailure } from "../connection/call.ts";
import { Button, LinkButton } from "../controls/button.tsx";
import { describePlace, FailureNotice } from "../controls/failure-notice.tsx";
import { JsonField } from "../editor/json-field.tsx";
import { parseField } from "../editor/json-text.ts";
import { showFile } from "../project/navigation.ts";
import { useSession } from "../project/session.ts";
import { keyOf, saveRuling, useSearch } from "./searching.ts";
import { VisibleValue } from "./visible-value.tsx";

type Answer = Disagreement["answers"][number];
/** The place of a rival's answer, or an answer of the user's own. */
type Choice = number | "edited" | "refusal";

function AnswerBody({ answer }: { answer: Answer }): ReactElement {
  const session = useSession();
  const { outcome, output, message, location } = answer;
  if (outcome === "ok") return <VisibleValue value={output} />;
  return (
    <span>
      <span className={outcome === "refused" ? "warn" : "bad"}>{outcome}</span>:{" "}
      {message}{" "}
      {location && (
        <LinkButton
          className="mono small"
          onClick={() => showFile(session, location)}
        >
          {describePlace(location)}
        </LinkButton>
      )}
    </span>
  );
}

function RulingForm({
  summary: { domain, sharedCases, suitePath },
  finding,
  savedAs,
}: {
  summary: DomainSummary;
  finding: Disagreement;
  savedAs: number | undefined;
}): ReactElement {
  const session = useSession();
  const id = useId();
  const { answers } = finding;
  const [choice, setChoice] = useState<Choice>();
  const [edited, setEdited] = useState(() => {
    const first = answers.find(({ outcome }) => outcome === "ok");
    return first ? visibleJson(first.output, 2) : "";
  });
  const [failure, setFailure] = useState<ShownFailure>();

  const readRuling = (): Ruling | undefined => {
    if (choice === "refusal") return { expectedRefusal: true };
    if (choice === "edited")
      return { expectedOutput: parseField("the right answer", edited) };
    const answer = answers[choice ?? -1];
    return answer && rulingFor(answer);
  };
  const save = async (): Promise<void> => {
    const ruling = readRuling();
    if (!ruling) return;
    const list = document.querySelector<HTMLElement>("[aria-label=Findings]");
    await saveRuling(session, domain, finding, ruling);
    // This form has made way for the next finding's, and the focus went with it.
    if (document.activeElement === document.body) list?.focus();
  };
  const option = (
    value: Choice,
    label: string,
    body?: ReactNode,
    isCrash = false,
  ): ReactElement => (
    <div key={value} className="ruling-option">
      <label className="choice">
        <input
          type="radio"
          name={id}
          disabled={isCrash || savedAs !== undefined}
          aria-describedby={body ? `${id}-${value}` : undefined}
          checked={choice === value}
          onChange={() => setChoice(value)}
        />
        <span className="wrap">{label}</span>
      </label>
      {body && (
        <div id={`${id}-${value}`} className="value-box">
          {body}
        </div>
      )}
    </div>
  );
  return (
    <form
      className="stack ruling"
      onSubmit={(event) => {
        event.preventDefault();
        save().catch((thrown: unknown) => setFailure(failureOf(thrown)));
      }}
    >
      <fieldset className="field">
        <legend>Which answer is right?</legend>
        {answers.map((answer, place) =>
          option(
            place,
            answer.genes.join(", "),
            <AnswerBody answer={answer} />,
            !rulingFor(answer),
          ),
        )}
        {!answers.some(({ outcome }) => outcome === "refused") &&
          option("refusal", "None: it must be refused")}
        {option("edited", "Another answer")}
        {choice === "edited" && savedAs === undefined && (
          <JsonField
            label="The right answer"
            value={edited}
            onChange={setEdited}
          />
        )}
      </fieldset>
      {failure && <FailureNotice failure={failure} />}
      {savedAs === undefined ? (
        <div className="section">
          <Button primary type="submit" aria-disabled={choice === undefined}>
            Save as a shared case
          </Button>
          {sharedCases === null && (
            <p className="small muted wrap">
              This starts {suitePath}. The rivals are then ranked on its cases
              alone.
            </p>
          )}
        </div>
      ) : (
        <p className="good wrap">
          Saved as case {savedAs + 1} of {suitePath}.
        </p>
      )}
    </form>
  );
}

/** The selected finding, and the choice of its right answer. Without one, `children`. */
export function FindingDetail({
  summary,
  children,
}: {
  summary: DomainSummary;
  children: ReactElement;
}): ReactElement {
  const { selected, saved } = useSearch(useSession(), summary.domain);
  if (!selected) return children;
  const key = keyOf(selected);
  return (
    <div
      key={key}
      className="inspector"
      role="group"
      aria-label="Finding"
      tabIndex={0}
    >
      <h2 className="title wrap">{selected.summary}</h2>
      <div className="section">
        <h3 className="heading">Input</h3>
        <div className="value-box">
          <VisibleValue value={selected.input} />
        </div>
        {!selected.minimal && (
          <p className="small muted">
            The search ended before this was fully shrunk.
          </p>
        )}
      </div>
      <RulingForm
        summary={summary}
        finding={selected}
        savedAs={saved.get(key)?.index}
      />
      {selected.similar.length > 0 && (
        <div className="section">
          <h3 className="heading">Inputs that are alike</h3>
          {selected.similar.map((input, place) => (
            <p key={place} className="small">
              <VisibleValue value={input} length={200} />
            </p>
          ))}
        </div>
      )}
    </div>
  );
}
