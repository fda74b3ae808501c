/** Ask the user, in the window. It is no dialog, so that the steps so far can be looked at first. */
import type { OpenQuestion, UserAnswer } from "@rotifer/engine";
import { MessageCircleQuestion } from "lucide-react";
import { useId, useState, type ReactElement } from "react";
import { failureOf, type ShownFailure } from "../connection/call.ts";
import { Button } from "../controls/button.tsx";
import { FailureNotice } from "../controls/failure-notice.tsx";
import { parseField } from "../editor/json-text.ts";
import { useSession } from "../project/session.ts";
import {
  choicesIn,
  fieldsOf,
  typeName,
  type SchemaField,
} from "./graph/fields.ts";
import { answer } from "./running.ts";
import { useEditing } from "./use-editing.ts";

function optionsOf({ schema }: SchemaField): unknown[] {
  return typeName(schema) === "boolean" ? [true, false] : choicesIn(schema);
}

const isText = (field: SchemaField): boolean =>
  typeName(field.schema).includes("string") && optionsOf(field).length === 0;

function firstText(field: SchemaField): string | undefined {
  const given = field.schema.default;
  return isText(field) && typeof given === "string"
    ? given
    : JSON.stringify(given);
}

/** A field that was left alone is absent. Text that was typed and erased is empty. */
function contentOf(
  fields: SchemaField[],
  typed: ReadonlyMap<string, string>,
): UserAnswer["content"] {
  return Object.fromEntries(
    fields.flatMap((field) => {
      const text = typed.get(field.name) ?? firstText(field);
      if (text === undefined || (text === "" && !isText(field))) return [];
      return [
        [field.name, isText(field) ? text : parseField(field.name, text)],
      ];
    }),
  );
}

function AnswerField({
  field,
  text,
  onChange,
}: {
  field: SchemaField;
  text: string;
  onChange(text: string): void;
}): ReactElement {
  const id = useId();
  const { name, schema, isRequired } = field;
  const options = optionsOf(field);
  const type = typeName(schema);
  const isNumber = type === "number" || type === "integer";
  const control = { id, className: "input", required: isRequired, value: text };
  return (
    <div className="field">
      <div className="row">
        <label htmlFor={id} className="wrap">
          {typeof schema.title === "string" ? schema.title : name}
        </label>
        {!isRequired && (
          <span className="field-aside small muted">optional</span>
        )}
      </div>
      {options.length > 0 ? (
        <select {...control} onChange={({ target }) => onChange(target.value)}>
          <option value="" />
          {options.map((option) => (
            <option key={JSON.stringify(option)} value={JSON.stringify(option)}>
              {typeof option === "boolean"
                ? option
                  ? "Yes"
                  : "No"
                : String(option)}
            </option>
          ))}
        </select>
      ) : (
        <input
          {...control}
          data-own-undo
          type={isNumber ? "number" : "text"}
          step={type === "number" ? "any" : undefined}
          min={typeof schema.minimum === "number" ? schema.minimum : undefined}
          max={typeof schema.maximum === "number" ? schema.maximum : undefined}
          placeholder={isNumber || isText(field) ? undefined : "JSON"}
          onChange={({ target }) => onChange(target.value)}
        />
      )}
      {typeof schema.description === "string" && (
        <p className="small muted wrap">{schema.description}</p>
      )}
    </div>
  );
}

export function QuestionCard({
  question,
}: {
  question: OpenQuestion;
}): ReactElement {
  const session = useSession();
  const { document } = useEditing();
  const { questionId, node, message, schema } = question;
  const fields = fieldsOf(schema);
  const [typed, setTyped] = useState<ReadonlyMap<string, string>>(new Map());
  const [failure, setFailure] = useState<ShownFailure>();
  const reply = async (action: UserAnswer["action"]): Promise<void> => {
    try {
      const content =
        action === "accept" ? contentOf(fields, typed) : undefined;
      await answer(session, document, questionId, { action, content });
      document.cue("canvas");
    } catch (thrown) {
      setFailure(failureOf(thrown));
    }
  };
  return (
    <form
      className="question-card stack"
      aria-label={`Question from ${node}`}
      data-pane="Question"
      tabIndex={-1}
      onSubmit={(event) => {
        event.preventDefault();
        void reply("accept");
      }}
    >
      <div className="row small muted">
        <MessageCircleQuestion className="accent" />
        <span className="clip">{node} asks</span>
      </div>
      <p className="question-text wrap" role="alert">
        {message}
      </p>
      {fields.map((field) => (
        <AnswerField
          key={field.name}
          field={field}
          text={typed.get(field.name) ?? firstText(field) ?? ""}
          onChange={(text) => setTyped(new Map(typed).set(field.name, text))}
        />
      ))}
      {failure && <FailureNotice failure={failure} />}
      <div className="dialog-actions">
        <Button onClick={() => void reply("decline")}>Decline</Button>
        <Button primary type="submit">
          {schema ? "Answer" : "Approve"}
        </Button>
      </div>
    </form>
  );
}
