/** A step as nodes of a graph: one, after a download for each image that it shows a model. */
import type { AgentNode, ContentPart } from "../runtime/graph/model.ts";
import { approvalFields, type Holds } from "./approvals.ts";
import type { Dependencies } from "./dependencies.ts";
import type { Findings } from "./findings.ts";
import { hostOf, imageGeneFor, type ImageGene } from "./image-gene.ts";
import { valueOf, type WorkflowStep } from "./read-step.ts";
import { readersOf, takenApart, type Names } from "./references.ts";
import { fieldsWanted } from "./results.ts";
import { loneCode } from "./template.ts";
import { CodeWriter } from "./write-code.ts";
import { MappingWriter } from "./write-mapping.ts";

const LOOP = { concurrency: 5, maxItems: 500, lenient: true, tryAll: true };

export interface Lowering extends Names {
  dependencies: Dependencies;
  holds: Holds;
  findings: Findings;
  /** Gives an id that no node has yet. */
  freeId(name: string): string;
  imageGenes: Map<string, ImageGene>;
}

function writerFor(
  step: WorkflowStep,
  { steps, dependencies }: Lowering,
): CodeWriter {
  const isJoin = dependencies.isJoin(step);
  return new CodeWriter({
    references: step.references,
    nodeOf: (id) => steps.get(id)?.node ?? id,
    mayBeAbsent(id) {
      const read = steps.get(id);
      return (
        read !== undefined &&
        isJoin &&
        dependencies.choicesBefore(read).length > 0
      );
    },
    isText: (id) =>
      steps.get(id)?.type === "sampling" && !steps.get(id)?.givesJson,
  });
}

function callNode(
  step: WorkflowStep,
  writer: CodeWriter,
  { params }: Lowering,
): AgentNode {
  const { node: id, call, mapping, code, outputPath, continuesOnError } = step;
  const callee = { kind: "gene" as const, gene: call?.gene.name };
  const settings = {
    map:
      mapping &&
      new MappingWriter(writer, params).write(
        mapping,
        call?.gene.inputSchema ?? {},
      ),
    ...(step.repeated.length > 0 && { refuseEmpty: true }),
    ...(outputPath.length > 0 && { outputPath: outputPath.join(".") }),
    ...(continuesOnError && { continueOnError: true }),
  };
  return code
    ? {
        id,
        kind: "for-each",
        items: writer.expression(code),
        run: callee,
        ...settings,
        ...LOOP,
      }
    : { id, ...callee, ...settings };
}

function samplingNodes(
  step: WorkflowStep,
  writer: CodeWriter,
  lowering: Lowering,
): AgentNode[] {
  const { findings, dependencies, imageGenes } = lowering;
  const downloads: AgentNode[] = [];
  const content = step.content.map(
    ({ isImage, template, line }): ContentPart => {
      const [start] = template;
      const isData =
        loneCode(template) ||
        (typeof start === "string" && start.startsWith("data:image/"));
      if (!isImage || isData)
        return {
          type: isImage ? "image" : "text",
          value: writer.template(template),
        };
      const host =
        typeof start === "string"
          ? hostOf(start, template.length === 1)
          : undefined;
      if (!host)
        findings.error(
          line,
          "CONTENT_IMAGE takes an http(s) address whose host is written out, or a data: URL",
        );
      const gene = imageGeneFor(host ?? "");
      imageGenes.set(gene.name, gene);
      const id = lowering.freeId(`${step.node}_image`);
      downloads.push({
        id,
        kind: "gene",
        gene: gene.name,
        map: { url: `{{${writer.text(template)}}}` },
        reportAs: "",
      });
      return { type: "image", value: `{{steps.${id}}}` };
    },
  );
  const hasImage = content.some(({ type }) => type === "image");
  const texts = hasImage
    ? []
    : step.content.flatMap(({ template }) => ["\n\n", ...template]);
  const maxTokens = valueOf(step, "MAX_TOKENS");
  const wanted = step.givesJson
    ? fieldsWanted(step, dependencies.steps, findings)
    : "";
  return [
    ...downloads,
    {
      id: step.node,
      kind: "ask-model",
      prompt: writer.template([...step.text, ...texts], wanted),
      ...(step.system.length > 0 && { system: writer.template(step.system) }),
      ...(hasImage && { content }),
      ...(maxTokens && { maxTokens: Number(maxTokens) }),
      reply: step.givesJson ? "json" : "text",
    },
  ];
}

function nodesOf(step: WorkflowStep, lowering: Lowering): AgentNode[] {
  const { dependencies, holds, findings } = lowering;
  const { node: id, code } = step;
  const writer = writerFor(step, lowering);
  switch (step.type) {
    case "api_call":
      return [callNode(step, writer, lowering)];
    case "sampling":
      return samplingNodes(step, writer, lowering);
    case "elicitation":
      return [
        {
          id,
          kind: "ask-user",
          message: writer.template(step.text),
          schema: step.schema ?? { type: "object" },
          approvals: approvalFields(step, dependencies, holds, findings),
          declinedAs:
            valueOf(step, "ON_DECLINE") === "abort" ? "aborted" : "partial",
        },
      ];
    case "conditional": {
      const isRead =
        readersOf(step, dependencies.steps).length > 0 ||
        dependencies.steps.some(({ references }) =>
          references.flatMap(takenApart).includes(step.id),
        );
      const condition = code && writer.body(code, true);
      return [
        {
          id,
          kind: "cond",
          condition,
          lenient: true,
          ...(isRead && { verdict: true }),
        },
      ];
    }
    default:
      return [
        { id, kind: "transform", expression: code && writer.body(code, false) },
      ];
  }
}

/** They run one after the other, and the last is the step's own. */
export function lowerStep(step: WorkflowStep, lowering: Lowering): AgentNode[] {
  const label = valueOf(step, "LABEL");
  return nodesOf(step, lowering).map((node) =>
    node.id === step.node
      ? {
          ...node,
          ...(label && { label }),
          ...(step.id !== step.node && { reportAs: step.id }),
        }
      : node,
  );
}
