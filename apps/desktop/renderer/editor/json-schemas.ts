/** Which JSON Schema each JSON text in view is completed from and checked against. */
import type { JsonObject } from "@rotifer/engine";
import { jsonDefaults } from "monaco-editor/languages/features/json/register";
import { useEffect } from "react";
import type { Model } from "./monaco.ts";

const DECLARED_SCHEMA = /"\$schema"\s*:\s*"([^"\\]+)"/;

/** As JSON text. */
const schemas = new Map<Model, string>();

/** A text that names a schema gets that one or none, so ours takes the name. */
function schemaUriFor(model: Model): string {
  const own = model.uri.with({ query: "schema" }).toString();
  const [, declared] = DECLARED_SCHEMA.exec(model.getValue()) ?? [];
  if (declared === undefined) return own;
  return URL.parse(declared, model.uri.toString())?.href ?? own;
}

function configure(): void {
  jsonDefaults.setDiagnosticsOptions({
    validate: true,
    // The engine reads JSON with comments and trailing commas.
    allowComments: true,
    comments: "ignore",
    trailingCommas: "ignore",
    enableSchemaRequest: false,
    schemaRequest: "ignore",
    schemas: [...schemas].map(([model, text]) => ({
      uri: schemaUriFor(model),
      fileMatch: [model.uri.toString(true)],
      schema: JSON.parse(text) as unknown,
    })),
  });
}

configure();

/** Takes only the schemas of `editor.schemas`: any other could hang the checker. */
export function useJsonSchema(
  model: Model | undefined,
  schema: JsonObject | undefined,
): void {
  const text = schema && JSON.stringify(schema);
  useEffect(() => {
    if (!model || model.isDisposed() || text === undefined) return;
    // Configuring restarts the worker, so a schema stays for as long as its text.
    // But texts may name the same schema, and then the last one set has the name.
    const mayBeShadowed = DECLARED_SCHEMA.test(model.getValue());
    if (schemas.get(model) === text && !mayBeShadowed) return;
    if (!schemas.delete(model))
      model.onWillDispose(() => schemas.delete(model));
    schemas.set(model, text);
    configure();
  }, [model, text]);
}
