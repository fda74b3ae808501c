/** Reads what `cargo build --message-format json` prints, and the files that it leaves. */
import { z } from "zod";

const Span = z.object({
  file_name: z.string(),
  line_start: z.int(),
  column_start: z.int(),
  is_primary: z.boolean(),
  label: z.string().nullish(),
  get expansion() {
    return z.object({ span: Span }).nullish();
  },
});
export type Span = z.infer<typeof Span>;

const Diagnostic = z.object({
  level: z.string(),
  message: z.string(),
  code: z.object({ code: z.string() }).nullish(),
  spans: z.array(Span),
  children: z.array(z.object({ level: z.string(), message: z.string() })),
});
export type Diagnostic = z.infer<typeof Diagnostic>;

/** A built target, or a diagnostic. */
const Message = z.object({
  package_id: z.string(),
  manifest_path: z.string(),
  target: z.object({ kind: z.array(z.string()), src_path: z.string() }),
  filenames: z.array(z.string()).default([]),
  message: Diagnostic.optional(),
});
export type Message = z.infer<typeof Message>;

/** Only those about packages in folders, not from a registry or Git. */
export function readMessages(stdout: string): Message[] {
  return stdout.split("\n").flatMap((line) => {
    try {
      const message = Message.parse(JSON.parse(line));
      return message.package_id.includes("path+file:") ? [message] : [];
    } catch {
      // Macros may print what they like, and other kinds of message do not matter.
      return [];
    }
  });
}

/** The prerequisites of the one Makefile rule in a `.d` file. */
export function readDepInfo(text: string): string[] {
  const [, ...paths] = text.trim().split(/(?<!\\)\s+/);
  return paths.map((path) => path.replaceAll("\\ ", " "));
}
