/**
 * The engine decides where each import leads. The type checker's worker is told
 * through one more library for each file, which holds `[specifier, URI]` pairs.
 */
export function importsTableOf(uri: string): string {
  return `${uri}?imports`;
}

/** The libraries that every file sees. Any other counts only once it is imported. */
export const SANDBOX_URI = "file:///sandbox/";
