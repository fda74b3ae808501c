import type { JsonObject } from "@rotifer/engine";
import {
  useEffect,
  useEffectEvent,
  useRef,
  useState,
  type ReactElement,
} from "react";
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

export interface JsonFieldProps {
  label: string;
  value: string;
  /** One of `editor.schemas`, to complete from and check against. */
  schema?: JsonObject;
  onChange(value: string): void;
}

export function JsonEditor({
  label,
  value,
  schema,
  onChange,
}: JsonFieldProps): ReactElement {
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

  return <div ref={container} />;
}
