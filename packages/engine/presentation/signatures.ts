/** Such as "(text: string): string", as the function's own language writes it. */
export function formatSignature(
  { parameters, returns }: { parameters: string[]; returns: string | null },
  language = "typescript",
): string {
  const arrow = language === "rust" ? " -> " : ": ";
  return `(${parameters.join(", ")})${returns === null ? "" : arrow + returns}`;
}
