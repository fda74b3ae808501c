/** What is particular to each kind of node. */
import type { AgentNode, MergeStrategy } from "@rotifer/engine";
import type { ReactElement } from "react";
import { Tick } from "../../controls/tick.tsx";
import { Button, LinkButton } from "../../controls/button.tsx";
import { perform } from "../../frame/command.ts";
import { useSession } from "../../project/session.ts";
import { useOperation } from "../../project/use-operation.ts";
import { showDialog } from "../../state/dialogs.ts";
import { STRATEGY_TITLES } from "../canvas/face.ts";
import type { Changes } from "../graph/edits.ts";
import { fieldsOf } from "../graph/fields.ts";
import { askForModel } from "../model-dialog.tsx";
import { useEditing } from "../use-editing.ts";
import { CalleeFields } from "./callee-fields.tsx";
import { Choice } from "./choice.tsx";
import { CountField } from "./count-field.tsx";
import { JsonDialog } from "./json-dialog.tsx";
import { NodeCode } from "./node-code.tsx";
import { WorkflowSettings, type SettingProps } from "./workflow-settings.tsx";

const STRATEGIES: MergeStrategy[] = ["merge", "concat", "first", "fastest"];
const SAMPLE_SCHEMA = {
  type: "object",
  properties: { answer: { type: "string" } },
  required: ["answer"],
};

interface SchemaProps {
  label: string;
  /** What holds when there is no schema. */
  without: string;
  schema: unknown;
  sample?: unknown;
  onChange(schema: unknown): void;
}

export function SchemaSetting({
  label,
  without,
  schema,
  sample = SAMPLE_SCHEMA,
  onChange,
}: SchemaProps): ReactElement {
  const edit = (): void =>
    showDialog(
      <JsonDialog
        title={label}
        description="A JSON Schema."
        isSchema
        value={schema ?? sample}
        onDone={onChange}
      />,
    );
  const names = fieldsOf(schema).map(({ name }) => name);
  return (
    <div className="field" role="group" aria-label={label}>
      <span>{label}</span>
      <p className="small muted wrap">{schema ? names.join(", ") : without}</p>
      <div className="row">
        <Button onClick={edit}>
          {schema ? "Edit the schema…" : "Give a schema…"}
        </Button>
        {schema !== undefined && (
          <Button onClick={() => onChange(undefined)}>Remove</Button>
        )}
      </div>
    </div>
  );
}

function ModelSetting(): ReactElement {
  const session = useSession();
  const { output, failure } = useOperation("model.get", {});
  const endpoint = output?.endpoint;
  const none =
    output && "None is set, so this can only ask an MCP client's model.";
  return (
    <div className="field">
      <span>Model</span>
      <p className="small muted wrap">
        {endpoint
          ? `${endpoint.model} at ${endpoint.url}`
          : (failure?.message ?? none)}{" "}
        <LinkButton onClick={() => perform(() => askForModel(session))}>
          Set the model…
        </LinkButton>
      </p>
    </div>
  );
}

function OwnSettings({ node, change }: SettingProps): ReactElement | null {
  switch (node.kind) {
    case "input":
      return null;
    case "output":
      return (
        <Tick
          label="Report the run's status and every step's result"
          value={node.report ?? false}
          onChange={(isOn) => change({ report: isOn || undefined })}
        />
      );
    case "transform":
      return (
        <NodeCode
          node={node}
          field="expression"
          label="Expression"
          aside="JavaScript"
          placeholder="{ words: input.text.split(' ') }"
        />
      );
    case "cond":
      return (
        <NodeCode
          node={node}
          field="condition"
          label="Condition"
          aside="JavaScript"
          placeholder="input.count > 0"
        />
      );
    case "merge":
      return (
        <Choice
          label="Of its branches, it gives"
          value={node.strategy}
          options={STRATEGIES}
          titleOf={(strategy) => STRATEGY_TITLES[strategy]}
          onChange={(strategy) => change({ strategy })}
        />
      );
    case "for-each":
      return (
        <>
          <NodeCode
            node={node}
            field="items"
            label="Items"
            aside="an array"
            placeholder="input"
          />
          <CalleeFields node={node} />
          <CountField
            label="Items at a time"
            value={node.concurrency}
            most={32}
            onChange={(concurrency) => change({ concurrency }, "concurrency")}
          />
          <Tick
            label="Go on if an item fails; it gives null"
            value={node.continueOnError ?? false}
            onChange={(isOn) => change({ continueOnError: isOn || undefined })}
          />
        </>
      );
    case "ask-model":
      return (
        <>
          <NodeCode
            node={node}
            field="prompt"
            label="Prompt"
            placeholder="Summarise {{input.text}}"
          />
          <NodeCode
            node={node}
            field="system"
            label="System prompt"
            aside="optional"
          />
          <CountField
            label="Most tokens in the reply"
            value={node.maxTokens}
            most={1_000_000}
            onChange={(maxTokens) => change({ maxTokens }, "maxTokens")}
          />
          <SchemaSetting
            label="Shape of the reply"
            without={node.reply ? "Any." : "Plain text, in the field text."}
            schema={node.schema}
            onChange={(schema) => change({ schema })}
          />
          <ModelSetting />
        </>
      );
    case "ask-user":
      return (
        <>
          <NodeCode
            node={node}
            field="message"
            label="Question"
            placeholder="Post {{input.title}}?"
          />
          <SchemaSetting
            label="Form"
            without="None. The input passes on once it is approved."
            schema={node.schema}
            onChange={(schema) => change({ schema })}
          />
        </>
      );
    default:
      return <CalleeFields node={node} />;
  }
}

export function NodeSettings({ node }: { node: AgentNode }): ReactElement {
  const { document } = useEditing();
  const change = (changes: Changes, gesture?: string): void =>
    document.edit(
      { type: "change", id: node.id, changes },
      gesture && `${node.id} ${gesture}`,
    );
  return (
    <>
      <OwnSettings node={node} change={change} />
      <WorkflowSettings node={node} change={change} />
    </>
  );
}
