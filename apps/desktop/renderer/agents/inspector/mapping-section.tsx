import type { AgentNode } from "@rotifer/engine";
import { useState, type ReactElement } from "react";
import { LinkButton } from "../../controls/button.tsx";
import { fieldsOf, typeName, type SchemaField } from "../graph/fields.ts";
import { mappedFields, passedFields } from "../graph/mapping.ts";
import { useEditing } from "../use-editing.ts";
import { NodeCode } from "./node-code.tsx";
import { Problems } from "./problems.tsx";
import { Section } from "./section.tsx";

function NewField({ onAdd }: { onAdd(name: string): void }): ReactElement {
  const [name, setName] = useState("");
  const add = (): void => {
    if (name.trim() !== "") onAdd(name.trim());
    setName("");
  };
  return (
    <input
      className="input"
      data-own-undo
      aria-label="Add a field"
      placeholder="Add a field, such as a or a.b"
      spellCheck={false}
      value={name}
      onChange={({ target }) => setName(target.value)}
      onKeyDown={({ key }) => key === "Enter" && add()}
      onBlur={add}
    />
  );
}

export function MappingSection({ node }: { node: AgentNode }): ReactElement {
  const { document, graph, check } = useEditing();
  const problems = (check?.problems ?? []).filter(
    (one) => one.node === node.id,
  );
  const mapped = mappedFields(node);
  const declared =
    node.kind === "output" ? [] : fieldsOf(check?.nodes[node.id]?.inputSchema);
  const [wantsWhole, setWantsWhole] = useState(false);
  const [others, setOthers] = useState<string[]>([]);
  const unlisted = [
    ...mapped.keys(),
    ...problems.flatMap(({ field }) => field?.match(/^map\.(.+)/)?.[1] ?? []),
  ].filter((name) => !others.includes(name));
  // A row stays when it is emptied, or its problem is mended, since it may have the focus.
  if (unlisted.length > 0) setOthers([...new Set([...others, ...unlisted])]);
  if (typeof node.map === "string" && !wantsWhole) setWantsWhole(true);

  const isWhole = wantsWhole && mapped.size === 0;
  const passed = passedFields(graph, check, node);
  const rows: (Partial<SchemaField> & { name: string })[] = [
    ...declared,
    ...others
      .filter((name) => !declared.some((one) => one.name === name))
      .map((name) => ({ name })),
  ];
  const toggle = !node.map && (
    <LinkButton
      onClick={() => {
        document.edit({
          type: "change",
          id: node.id,
          changes: { map: undefined },
        });
        setWantsWhole(!isWhole);
      }}
    >
      {isWhole ? "By field" : "As one expression"}
    </LinkButton>
  );
  const isEach = node.kind === "for-each";
  return (
    <Section title={isEach ? "For each item" : "Mapping"} aside={toggle}>
      {!node.map && (
        <p className="small muted">
          With nothing here, it takes{" "}
          {isEach ? "the item as it is" : "what its wire brings"}.
        </p>
      )}
      {isWhole ? (
        <NodeCode
          node={node}
          field="map"
          label="The whole input"
          placeholder="{ text: input.title }"
        />
      ) : (
        <>
          <Problems
            problems={problems.filter(({ field }) => field === "map")}
          />
          {rows.map(({ name, schema, isRequired }) => (
            <NodeCode
              key={name}
              node={node}
              field={`map.${name}`}
              label={name}
              aside={
                schema &&
                `${typeName(schema)}${isRequired ? " · required" : ""}`
              }
              hint={
                typeof schema?.description === "string"
                  ? schema.description
                  : undefined
              }
              placeholder={
                passed.get(name) ??
                (node.map && !isRequired ? "Left out" : undefined)
              }
            />
          ))}
          <NewField
            onAdd={(name) => setOthers([...new Set([...others, name])])}
          />
        </>
      )}
    </Section>
  );
}
