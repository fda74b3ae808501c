/** Monaco is most of the window's code, so it is read only when a file is opened. */
export type Editing = typeof import("./editing.ts");

export async function loadEditing(): Promise<Editing> {
  const editing = await import("./editing.ts");
  await editing.loadSandboxTypes();
  return editing;
}
