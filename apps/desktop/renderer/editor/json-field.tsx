import type { JsonObject } from "@rotifer/engine";
import { findChangedNumber } from "@rotifer/engine/presentation";
import {
  getNodeValue,
  parseTree,
  stripComments,
  type ParseError,
} from "jsonc-parser";
import {
  useEffect,
  useEffectEvent,
  useRef,
  useState,
  type ReactElement,
} from "react";
import { CallError } from "../connection/call.ts";
import { useJsonSchema } from "./json-schemas.ts";
import {
  createModel,
  EDITOR_OPTIONS,
  monaco,
  replaceText,
  type Model,
} from "./monaco.ts";

const LEAST_HEIGHT = 76;
const MOST_HEIGHT = 220;

export function formatJson(value: unknown): string {
  return JSON.stringify(value, null, 2) ?? "";
}

/** Without comments and trailing commas. Any other fault stays, at its place. */
function strictJson(text: string): string {
  const errors: ParseError[] = [];
  const tree = parseTree(text, errors, { allowTrailingComma: true });
  return tree && errors.length === 0
    ? JSON.stringify(getNodeValue(tree))
    : stripComments(text, " ");
}

/** `what` names the field in the failure that this throws. */
export function parseField(what: string, text: string): unknown {
  let value: unknown;
  try {
    value = JSON.parse(strictJson(text));
  } catch (thrown) {
    throw new CallError({
      kind: "invalid-input",
      message: `${what} is not valid JSON: ${thrown instanceof Error ? thrown.message : ""}`,
      hint: 'keys and strings need straight double quotes, as in {"name": "world"}',
    });
  }
  const changed = findChangedNumber(what, text);
  if (!changed) return value;
  const { message, hint } = changed;
  throw new CallError({ kind: "invalid-input", message, hint });
}

interface Props {
  label: string;
  value: string;
  /** One of `editor.schemas`, to complete from and check against. */
  schema?: JsonObject;
  onChange(value: string): void;
}

/** A small editor for one JSON value, which grows with its text. */
export function JsonField({
  label,
  value,
  schema,
  onChange,
}: Props): ReactElement {
  const container = useRef<HTMLDivElement>(null);
  const [model, setModel] = useState<Model>();
  useJsonSchema(model, schema);
  /** Typed but not yet back as `value`, which lags when keys come fast. */
  const typed = useRef(new Set<string>());
  const firstValue = useEffectEvent(() => value);
  const report = useEffectEvent(onChange);

  useEffect(() => {
    const element = container.current;
    if (!element) return;
    const created = createModel(firstValue(), "json");
    const editor = monaco.editor.create(element, {
      ...EDITOR_OPTIONS,
      model: created,
      ariaLabel: label,
      // Typing { over a selected value is meant to replace it.
      autoSurround: "never",
      fontSize: 12,
      lineHeight: 19,
      lineNumbers: "off",
      folding: false,
      guides: { indentation: false },
      overviewRulerLanes: 0,
      padding: { top: 8, bottom: 8 },
      quickSuggestions: { strings: true, other: false },
      renderLineHighlight: "none",
      scrollbar: {
        ...EDITOR_OPTIONS.scrollbar,
        alwaysConsumeMouseWheel: false,
      },
      tabFocusMode: true,
      wordWrap: "on",
    });
    const fit = (): void => {
      element.style.height = `${Math.min(Math.max(editor.getContentHeight(), LEAST_HEIGHT), MOST_HEIGHT)}px`;
    };
    fit();
    editor.onDidContentSizeChange(fit);
    created.onDidChangeContent(() => {
      typed.current.add(created.getValue());
      report(created.getValue());
    });
    setModel(created);
    return () => {
      editor.dispose();
      created.dispose();
    };
  }, [label]);

  useEffect(() => {
    if (!model || model.isDisposed()) return;
    if (model.getValue() === value) typed.current.clear();
    else if (!typed.current.delete(value)) replaceText(model, value);
  }, [model, value]);

  return (
    <div className="json-field">
      <div ref={container} />
    </div>
  );
}
