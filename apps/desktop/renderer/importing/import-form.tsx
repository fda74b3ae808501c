import type { OutputOf } from "@rotifer/engine";
import {
  domainProblem,
  geneNameFor,
  previewJson,
} from "@rotifer/engine/presentation";
import { useState, type ReactElement } from "react";
import { Tick } from "../controls/tick.tsx";
import { Form } from "../controls/dialog.tsx";
import { FailureNotice } from "../controls/failure-notice.tsx";
import { Field } from "../controls/field.tsx";
import { JsonView } from "../controls/json-view.tsx";
import { parseField } from "../editor/json-text.ts";
import { editGene } from "../genes/gene-actions.ts";
import { DomainField, NameField, useNewName } from "../genes/gene-fields.tsx";
import { useSession, type Session } from "../project/session.ts";
import { useOperation } from "../project/use-operation.ts";
import { runTask } from "../state/tasks.ts";
import { showToast } from "../state/toasts.ts";
import type { Candidate } from "./candidate.ts";

interface Wanted {
  name: string;
  domain: string;
  ownSchemas: boolean;
}

async function importGene(
  session: Session,
  { kind, source }: Candidate,
  wanted: Wanted,
  inputText: string,
): Promise<void> {
  const input =
    inputText.trim() === "" ? undefined : parseField("the input", inputText);
  const made = await runTask<OutputOf<"gene.wrap" | "skill.wrap">>(
    `Importing ${wanted.name}`,
    (options) =>
      kind === "function"
        ? session.call("gene.wrap", { ...wanted, from: source, input }, options)
        : kind === "skill"
          ? session.call("skill.wrap", { ...wanted, path: source }, options)
          : session.call(
              "skill.download",
              { ...wanted, slug: source },
              options,
            ),
  );
  const first = "firstCase" in made ? made.firstCase : null;
  const answer =
    first?.expectedOutput !== undefined &&
    `Its first case expects ${previewJson(first.expectedOutput)} for ${previewJson(first.input)}. Check that this is right.`;
  showToast({
    text: `Imported ${made.name}`,
    detail: [...(answer ? [answer] : []), ...made.notes].join(" "),
    stays: made.notes.length > 0,
  });
  await editGene(session, made.name);
}

function Plan({ plan }: { plan: OutputOf<"gene.previewWrap"> }): ReactElement {
  const { rival, adapt, notes, inputSchema, outputSchema } = plan;
  return (
    <>
      {adapt.length > 0 && (
        <div role="status">
          <p className="warn">
            It does not fit the schemas of {rival}. You will have to adapt these
            in index.ts:
          </p>
          <ul className="small wrap">
            {adapt.map((misfit) => (
              <li key={misfit}>{misfit}</li>
            ))}
          </ul>
        </div>
      )}
      {notes.map((note) => (
        <p key={note} className="small muted wrap">
          {note}
        </p>
      ))}
      <div className="import-pair">
        {(
          [
            ["Input schema", inputSchema],
            ["Output schema", outputSchema],
          ] as const
        ).map(([label, schema]) => (
          <section key={label} className="section">
            <h3 className="heading">{label}</h3>
            <JsonView label={label} value={schema} />
          </section>
        ))}
      </div>
    </>
  );
}

export function ImportForm({
  candidate,
  domain,
  onDomain,
}: {
  candidate: Candidate;
  domain: string;
  onDomain(domain: string): void;
}): ReactElement {
  const session = useSession();
  const naming = useNewName(geneNameFor(candidate.name));
  const [choice, setOwnSchemas] = useState<boolean>();
  // The genes of the default domain seldom do one job.
  const ownSchemas = choice ?? domain === session.project.defaultDomain;
  const hasRivals = session.genes
    .get()
    .genes.some((gene) => gene.domain === domain);
  const [inputText, setInputText] = useState("");
  const wanted = { name: naming.name, domain, ownSchemas };
  const isValid = naming.isValid && !domainProblem(domain);
  const isFunction = candidate.kind === "function";
  const { output: plan, failure } = useOperation(
    "gene.previewWrap",
    { ...wanted, from: candidate.source },
    { enabled: isValid && isFunction },
  );
  return (
    <Form
      action="Import"
      canSubmit={isValid && !failure}
      onSubmit={() => importGene(session, candidate, wanted, inputText)}
    >
      <div className="import-fields stack">
        <div className="import-pair">
          <NameField {...naming} />
          <DomainField domain={domain} onChange={onDomain} />
        </div>
        {hasRivals && (
          <Tick
            label="Take the schemas of its rivals, so that they run the same cases"
            value={!ownSchemas}
            onChange={(takes) => setOwnSchemas(!takes)}
          />
        )}
        {failure && <FailureNotice failure={failure} />}
        {isFunction && (
          <Field
            label="Input of the first case"
            value={inputText}
            onChange={setInputText}
            hint="As JSON. Left empty, one is made from the schema."
          />
        )}
        {plan && <Plan plan={plan} />}
        {!isFunction && (
          <p className="muted">
            The gene asks your model to follow the skill. With no model, it
            returns the instructions, and says so.
          </p>
        )}
      </div>
    </Form>
  );
}
