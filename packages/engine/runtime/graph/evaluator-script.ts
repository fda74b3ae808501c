/**
 * The gene that evaluates the code in a graph. This text runs only in the
 * sandbox. It takes `{pieces, scope}`, and without a scope it only compiles.
 */
export const EVALUATOR_SCRIPT = String.raw`(async function (provide) {
  "use strict";
  const NAMES = "{ params, steps, errors, input, item, index }";

  const functionOf = (body) =>
    new Function("asText", '"use strict"; return async (' + NAMES + ") => {{" + body + "\n}}")(asText);

  const show = (value) => (typeof value === "string" ? value : JSON.stringify(plain(value)));
  const asText = (...values) => values.map((value) => show(value ?? "")).join("");

  function compile(code) {
    try {
      return functionOf("return (" + code.replace(/;\s*$/, "") + "\n)");
    } catch (error) {
      if (!/\breturn\b/.test(code)) throw error;
      return functionOf(code);
    }
  }

  // A placeholder ends at the first }} before which its code compiles.
  function placeholderAt(text, start) {
    let complaint;
    for (let end = start; (end = text.indexOf("}}", end + 1)) !== -1; ) {
      const code = text.slice(start + 2, end);
      try {
        return { code, run: compile(code), end: end + 2 };
      } catch (error) {
        complaint ??= error;
      }
    }
    throw complaint ?? new SyntaxError("a {{ is not closed");
  }

  function compileTemplate(text, keepsType) {
    const parts = [];
    let at = 0;
    for (let start; (start = text.indexOf("{{", at)) !== -1; ) {
      const placeholder = placeholderAt(text, start);
      parts.push(text.slice(at, start), placeholder);
      at = placeholder.end;
    }
    parts.push(text.slice(at));
    if (keepsType && parts.length === 3 && (parts[0] + parts[2]).trim() === "")
      return parts[1].run;
    return async (scope) => {
      let result = "";
      for (const part of parts) {
        const value = typeof part === "string" ? part : await part.run(scope);
        const shown = show(value);
        if (shown === undefined)
          throw new TypeError("{{" + part.code + "}} is undefined");
        result += shown;
      }
      return result;
    };
  }

  function compilePiece({ text, as }) {
    if (as === "template") return compileTemplate(text, false);
    if (as === "mapping" && text.includes("{{")) return compileTemplate(text, true);
    const run = compile(text);
    return as === "test" ? async (scope) => Boolean(await run(scope)) : run;
  }

  // JSON would quietly turn these into null or {}.
  function plain(value) {
    const text = JSON.stringify(value, (_key, item) => {
      const isLost =
        typeof item === "function" ||
        (typeof item === "number" && !Number.isFinite(item)) ||
        [Map, Set, Promise].some((kind) => item instanceof kind);
      if (!isLost) return item;
      const what = typeof item === "number" ? item : "a " + item.constructor.name;
      throw new TypeError("it gave " + what + ", which JSON cannot carry");
    });
    return text && JSON.parse(text);
  }

  async function express({ pieces, scope }) {
    const results = [];
    for (const piece of pieces) {
      try {
        const run = compilePiece(piece);
        results.push(scope ? { value: plain(await run(scope)) } : {});
      } catch (error) {
        results.push({ complaint: String(error) });
      }
    }
    return results;
  }

  provide({ express });
})`;
