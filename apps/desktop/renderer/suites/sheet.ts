import type { SuiteShapes } from "@rotifer/engine";
import { readSuiteText, type SuiteText } from "@rotifer/engine/presentation";
import type { Document } from "../editor/document.ts";
import { createStore, patch } from "../state/store.ts";
import { refuse, rowOf } from "./cells.ts";
import { columnsOf, type Column, type Row } from "./columns.ts";

/** `row` counts the rows that are shown. The one after them is for a new case. */
export interface Place {
  row: number;
  column: number;
}

/** A case as it was last seen, by which it is found again if the file changes. */
export interface Held {
  index: number;
  body: string;
}

export interface Typing {
  /** The case as it was before, and as it is now. Absent while it does not exist. */
  original?: string;
  held?: Held;
  column: Column;
  /** Bare text, or else JSON. */
  isText: boolean;
  text: string;
  isTouched: boolean;
  problem?: string;
}

export interface SheetState {
  /** Absent if the text is no suite. */
  suite?: SuiteText;
  rows: Row[];
  columns: Column[];
  search: string;
  /** The indexes of the cases that match it. */
  shown: number[];
  /** The corners of the selection. */
  focus: Place;
  anchor: Place;
  typing?: Typing;
}

const START: Place = { row: 0, column: 1 };

/** -1 if the case has changed or gone. */
export function findCase(rows: readonly Row[], { index, body }: Held): number {
  return rows[index]?.body === body
    ? index
    : rows.findIndex((row) => row.body === body);
}

function holds(value: unknown, words: string): boolean {
  return typeof value === "object" && value !== null
    ? Object.values(value).some((item) => holds(item, words))
    : String(value).toLowerCase().includes(words);
}

/** The whole lines that differ. Monaco would move a place within a CRLF or a surrogate pair. */
function changedSpan(
  before: string,
  after: string,
): { start: number; kept: number } {
  const most = Math.min(before.length, after.length);
  let same = 0;
  while (same < most && before[same] === after[same]) same++;
  const start = same === 0 ? 0 : before.lastIndexOf("\n", same - 1) + 1;
  let tail = 0;
  while (tail < most - same && before.at(-1 - tail) === after.at(-1 - tail))
    tail++;
  const lineEnd = before.indexOf("\n", before.length - tail);
  return { start, kept: lineEnd < 0 ? 0 : before.length - lineEnd - 1 };
}

/**
 * A suite's document, seen as rows and columns. It keeps no cases of its own:
 * each edit is one of the text, with the editor's drafts, undo and conflicts.
 */
export class Sheet {
  readonly document: Document;
  readonly state = createStore<SheetState>({
    rows: [],
    columns: [],
    search: "",
    shown: [],
    focus: START,
    anchor: START,
  });
  /** The grid, while it is in view. */
  element: HTMLElement | null = null;
  #shapes: SuiteShapes | undefined;
  #version = -1;

  constructor(document: Document) {
    this.document = document;
  }

  attach(element: HTMLElement | null): void {
    this.element = element;
  }

  /** Keeps up with the text until the result is called. */
  follow(shapes: SuiteShapes | undefined): () => void {
    this.#shapes = shapes;
    if (this.document.model.isDisposed()) return () => undefined;
    this.read();
    this.#show({});
    const listener = this.document.model.onDidChangeContent(() => this.read());
    return () => listener.dispose();
  }

  /** The state, caught up with the text. */
  read(): SheetState {
    const { model } = this.document;
    if (this.#version !== model.getVersionId()) {
      this.#version = model.getVersionId();
      const suite = readSuiteText(model.getValue());
      const known = new Map(
        this.state.get().rows.map((row) => [row.body, row]),
      );
      const rows =
        suite?.items.map(({ body }) => known.get(body) ?? rowOf(body)) ?? [];
      this.#show({ suite, rows });
    }
    return this.state.get();
  }

  get suite(): SuiteText {
    return (
      this.read().suite ??
      refuse(
        `${this.document.path} is not a list of cases`,
        "correct its text first",
      )
    );
  }

  /** Undone in one step, together with the edit before if it `continues` that. */
  write(after: string, continues = false): void {
    const { model } = this.document;
    const text = after.replace(/\r?\n/g, model.getEOL());
    const before = model.getValue();
    if (text === before) return;
    const { start, kept } = changedSpan(before, text);
    const from = model.getPositionAt(start);
    const to = model.getPositionAt(before.length - kept);
    const range = {
      startLineNumber: from.lineNumber,
      startColumn: from.column,
      endLineNumber: to.lineNumber,
      endColumn: to.column,
    };
    if (continues) model.popStackElement();
    else model.pushStackElement();
    model.pushEditOperations(
      [],
      [{ range, text: text.slice(start, text.length - kept) }],
      () => null,
    );
    model.pushStackElement();
    this.read();
  }

  /** Undoes or redoes, and goes to the first case that changes. */
  travel(way: "undo" | "redo"): void {
    const before = this.read().rows;
    void this.document.model[way]();
    const index = this.read().rows.findIndex(
      (row, at) => row.body !== before[at]?.body,
    );
    if (index >= 0) this.selectCases(index);
  }

  search(search: string): void {
    const focus = { ...this.state.get().focus, row: 0 };
    this.#show({ search, focus, anchor: focus });
  }

  select(focus: Place, anchor = focus): void {
    patch(this.state, {
      focus: this.#within(focus),
      anchor: this.#within(anchor),
    });
  }

  /** Ends a search that hides them. */
  selectCases(first: number, count = 1): void {
    const last = first + count - 1;
    const { shown: before } = this.state.get();
    if (!before.includes(first) || !before.includes(last)) this.search("");
    const { shown, focus } = this.state.get();
    this.select(
      { ...focus, row: shown.indexOf(first) },
      { ...focus, row: shown.indexOf(last) },
    );
  }

  setTyping(typing: Typing | undefined): void {
    if (typing) patch(this.state, { typing });
    else this.#show({ typing });
  }

  #within(
    { row, column }: Place,
    { shown, columns } = this.state.get(),
  ): Place {
    return {
      row: Math.max(Math.min(row, shown.length), 0),
      column: Math.max(Math.min(column, columns.length - 1), 0),
    };
  }

  #show(changes: Partial<SheetState>): void {
    const next = { ...this.state.get(), ...changes };
    const { rows, typing } = next;
    const words = next.search.trim().toLowerCase();
    // Nothing may move or vanish under the cell that is being typed in.
    if (!typing) next.columns = columnsOf(rows, this.#shapes);
    const held = typing?.held;
    const typed = held && findCase(rows, held);
    next.shown = rows.flatMap(({ value }, index) =>
      words === "" || index === typed || holds(value, words) ? [index] : [],
    );
    if (typing && typed !== -1) {
      const row =
        typed === undefined ? next.shown.length : next.shown.indexOf(typed);
      next.focus = next.anchor = { ...next.focus, row };
    }
    this.state.set({
      ...next,
      focus: this.#within(next.focus, next),
      anchor: this.#within(next.anchor, next),
    });
  }
}

const sheets = new WeakMap<Document, Sheet>();

/** It lasts as long as the document, and so do its selection and what is half typed. */
export function sheetOf(document: Document): Sheet {
  const sheet = sheets.get(document) ?? new Sheet(document);
  sheets.set(document, sheet);
  return sheet;
}

export function selectionOf({ focus, anchor }: SheetState): {
  top: number;
  bottom: number;
  left: number;
  right: number;
} {
  return {
    top: Math.min(focus.row, anchor.row),
    bottom: Math.max(focus.row, anchor.row),
    left: Math.min(focus.column, anchor.column),
    right: Math.max(focus.column, anchor.column),
  };
}

/** The indexes of the cases that the selection touches. */
export function selectedCases(state: SheetState): number[] {
  const { top, bottom } = selectionOf(state);
  return state.shown.slice(top, bottom + 1);
}
