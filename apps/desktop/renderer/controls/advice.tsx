import { inWindowWords } from "@rotifer/engine/presentation";
import type { ReactNode } from "react";

/** A hint or a note of the engine's, in the window's words, with what it has in backticks set as code. */
export function Advice({ text = "" }: { text?: string }): ReactNode {
  return inWindowWords(text)
    .split(/`([^`\n]+)`/)
    .map((part, index) => (index % 2 ? <code key={index}>{part}</code> : part));
}
