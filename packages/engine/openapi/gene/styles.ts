/** Writes values in OpenAPI's styles. */

export interface Field {
  name: string;
  /** Its key in the input, if that is not its name. */
  key?: string;
  in: "path" | "query" | "header" | "cookie" | "body" | "whole-body";
  /** By default "simple" in a path or a header, and "form" elsewhere. */
  style?:
    | "simple"
    | "label"
    | "matrix"
    | "form"
    | "spaceDelimited"
    | "pipeDelimited"
    | "deepObject";
  /** By default true for "form" alone. */
  explode?: boolean;
  /** An object or a list is written as JSON. */
  json?: boolean;
  /** An integer that may be given as its digits. */
  long?: boolean;
  /** In a multipart body. */
  file?: boolean;
}

export function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export function text(value: unknown): string {
  return typeof value === "string" ? value : JSON.stringify(value);
}

function encode(value: unknown): string {
  return encodeURIComponent(text(value));
}

function prepared({ json }: Field, value: unknown): unknown {
  return json ? text(value) : value;
}

function itemsOf(value: unknown): unknown[] {
  if (isObject(value)) return Object.entries(value).flat();
  return Array.isArray(value) ? value : [value];
}

function nested(name: string, value: unknown): string[] {
  if (value === null) return [];
  if (typeof value !== "object") return [`${encode(name)}=${encode(value)}`];
  return Object.entries(value).flatMap(([key, item]) =>
    nested(`${name}[${key}]`, item),
  );
}

/** Each `name=value` of a query, a cookie or a form. */
export function pairs(field: Field, given: unknown): string[] {
  const { name, style = "form", explode = style === "form" } = field;
  const value = prepared(field, given);
  if (style === "deepObject") return nested(name, value);
  if (explode && isObject(value))
    return Object.entries(value).map(
      ([key, item]) => `${encode(key)}=${encode(item)}`,
    );
  const items = itemsOf(value).map(encode);
  if (explode) return items.map((item) => `${encode(name)}=${item}`);
  const gap =
    style === "spaceDelimited"
      ? "%20"
      : style === "pipeDelimited"
        ? "%7C"
        : ",";
  return [`${encode(name)}=${items.join(gap)}`];
}

/** A value in a path, or in a header, where nothing is escaped. */
export function joined(field: Field, given: unknown): string {
  const { style, explode = false } = field;
  if (style === "matrix")
    return `;${pairs({ ...field, explode }, given).join(";")}`;
  const value = prepared(field, given);
  const write = field.in === "header" ? text : encode;
  const items =
    explode && isObject(value)
      ? Object.entries(value).map(
          ([key, item]) => `${write(key)}=${write(item)}`,
        )
      : itemsOf(value).map(write);
  return style === "label"
    ? `.${items.join(explode ? "." : ",")}`
    : items.join(",");
}
