import { hasDisplay } from "./display.js";

/** Whether the user's browser was started. */
export async function openBrowser(url: string): Promise<boolean> {
  if (!hasDisplay()) return false;
  const { default: open } = await import("open");
  return open(url).then(
    () => true,
    () => false,
  );
}
