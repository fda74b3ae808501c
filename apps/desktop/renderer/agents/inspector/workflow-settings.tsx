/** The settings that workflows bring, and that any agent may use. */
import type { AgentNode } from "@rotifer/engine";
import { useId, useMemo, useState, type ReactElement } from "react";
import { Tick } from "../../controls/tick.tsx";
import { LinkButton } from "../../controls/button.tsx";
import { Field } from "../../controls/field.tsx";
import type { Changes } from "../graph/edits.ts";
import { completionsAt, fieldsOf } from "../graph/fields.ts";
import { useEditing } from "../use-editing.ts";
import { Choice } from "./choice.tsx";
import { CodeField } from "./code-field.tsx";
import { CountField } from "./count-field.tsx";

type NodeOf<Kind> = Extract<AgentNode, { kind: Kind }>;
type Part = NonNullable<NodeOf<"ask-model">["content"]>[number];

export interface SettingProps<Node = AgentNode> {
  node: Node;
  change(changes: Changes, gesture?: string): void;
}

const FLAGS: Partial<Record<AgentNode["kind"], Record<string, string>>> = {
  cond: {
    lenient: "If the condition throws, it is false",
    verdict: "Give true or false, not the input",
  },
  "for-each": {
    lenient: "If the items are no array, there are none",
    tryAll: "Try every item before failing",
  },
};
const REPLIES = {
  field: "Text, in the field text",
  text: "The text itself",
  json: "The JSON in it, or else the text",
};
const KEYS = [
  "lenient",
  "verdict",
  "tryAll",
  "maxItems",
  "refuseEmpty",
  "outputPath",
  "reply",
  "content",
  "approvals",
  "declinedAs",
  "reportAs",
];
const CALLING = ["gene", "champion", "pool", "agent", "for-each"];

function ContentPart({
  node,
  place,
  change,
}: SettingProps<NodeOf<"ask-model">> & { place: number }): ReactElement {
  const id = useId();
  const { graph, check } = useEditing();
  const completions = useMemo(
    () => completionsAt(graph, check, node),
    [graph, check, node],
  );
  const { content = [] } = node;
  const part: Part = content[place] ?? { type: "text", value: "" };
  const label = `${part.type === "text" ? "Text" : "Image"} ${place + 1}`;
  const rest = content.toSpliced(place, 1);
  return (
    <div className="field">
      <div className="row">
        <label htmlFor={id} className="grow">
          {label}
        </label>
        <LinkButton
          aria-label={`Remove ${label}`}
          onClick={() =>
            change({ content: rest.length > 0 ? rest : undefined })
          }
        >
          Remove
        </LinkButton>
      </div>
      <CodeField
        id={id}
        value={part.value}
        onChange={(value) =>
          change(
            { content: content.with(place, { ...part, value }) },
            `content ${place}`,
          )
        }
        completions={completions}
        isTemplate
        placeholder={
          part.type === "image" ? "data:image/png;base64,…" : undefined
        }
      />
    </div>
  );
}

function ModelSettings({
  node,
  change,
}: SettingProps<NodeOf<"ask-model">>): ReactElement {
  const { content = [] } = node;
  const add = (type: Part["type"]): void =>
    change({ content: [...content, { type, value: "" }] });
  return (
    <>
      {!node.schema && (
        <Choice
          label="Of the reply, it gives"
          value={node.reply ?? "field"}
          options={["field", "text", "json"] as const}
          titleOf={(reply) => REPLIES[reply]}
          onChange={(reply) =>
            change({ reply: reply === "field" ? undefined : reply })
          }
        />
      )}
      {content.map((_, place) => (
        <ContentPart key={place} node={node} place={place} change={change} />
      ))}
      <p className="small muted">
        After the prompt, add{" "}
        <LinkButton onClick={() => add("image")}>an image</LinkButton> or{" "}
        <LinkButton onClick={() => add("text")}>text</LinkButton>.
      </p>
    </>
  );
}

function ApprovalSettings({
  node,
  change,
}: SettingProps<NodeOf<"ask-user">>): ReactElement {
  const { approvals = [] } = node;
  const fields = fieldsOf(node.schema)
    .filter(({ schema }) => schema.type === "boolean" || schema.enum)
    .map(({ name }) => name);
  return (
    <>
      {[...new Set([...fields, ...approvals])].map((name) => (
        <Tick
          key={name}
          label={`Stop unless ${name} is a yes`}
          value={approvals.includes(name)}
          onChange={(isOn) =>
            change({
              approvals: isOn
                ? [...approvals, name]
                : approvals.filter((one) => one !== name),
            })
          }
        />
      ))}
      <Choice
        label="After a no, a report says"
        value={node.declinedAs ?? "aborted"}
        options={["aborted", "partial"] as const}
        onChange={(declinedAs) => change({ declinedAs })}
      />
    </>
  );
}

/** Open at first only if the node has one of them. */
export function WorkflowSettings({
  node,
  change,
}: SettingProps): ReactElement | null {
  const { graph } = useEditing();
  const [isOpen] = useState(
    KEYS.some((key) => key in node) ||
      (node.kind !== "for-each" && node.continueOnError === true),
  );
  const isReported = graph.nodes.some(
    ({ kind, report }) => kind === "output" && report,
  );
  const isCalling = CALLING.includes(node.kind);
  const hasOwn =
    isCalling || node.kind in FLAGS || node.kind.startsWith("ask-");
  if (
    node.kind === "input" ||
    node.kind === "output" ||
    !(hasOwn || isReported)
  )
    return null;
  const flags = {
    ...FLAGS[node.kind],
    ...(isCalling && { refuseEmpty: "Fail if a mapped field is empty" }),
    ...(isCalling &&
      node.kind !== "for-each" && {
        continueOnError: "Go on if it fails; it gives null",
      }),
  };
  return (
    <details className="more-settings" open={isOpen}>
      <summary className="muted">More settings</summary>
      <div className="stack">
        {Object.entries(flags).map(([key, label]) => (
          <Tick
            key={key}
            label={label}
            value={node[key] === true}
            onChange={(isOn) => change({ [key]: isOn || undefined })}
          />
        ))}
        {node.kind === "for-each" && (
          <CountField
            label="Most items"
            value={node.maxItems}
            most={100_000}
            onChange={(maxItems) => change({ maxItems }, "maxItems")}
          />
        )}
        {isCalling && (
          <Field
            label="Of the output, keep only"
            hint="A field, such as a or a.b"
            value={typeof node.outputPath === "string" ? node.outputPath : ""}
            onChange={(path) =>
              change({ outputPath: path || undefined }, "outputPath")
            }
          />
        )}
        {node.kind === "ask-model" && (
          <ModelSettings node={node} change={change} />
        )}
        {node.kind === "ask-user" && (
          <ApprovalSettings node={node} change={change} />
        )}
        {isReported && (
          <Field
            label="Name in the report"
            hint="Blank leaves it out"
            value={node.reportAs ?? node.id}
            onChange={(name) =>
              change(
                { reportAs: name === node.id ? undefined : name },
                "reportAs",
              )
            }
          />
        )}
      </div>
    </details>
  );
}
