/** The text of the crate that calls a function with JSON from stdin. */
import { posix } from "node:path";
import { CARGO_FILE, MAIN_FILE } from "../../project/genes.ts";
import { Fd } from "../../runtime/guest/contract.ts";
import type { Renames } from "../rival-fit.ts";
import type { CrateLink } from "./crate-link.ts";
import type { RustType } from "./rust-types.ts";

export interface Call {
  parameters: { name: string; type: RustType }[];
  /** Whether the input is the one parameter itself, and the output the result itself. */
  takesObject: boolean;
  returnsObject: boolean;
  /** For a function that returns a `Result`: how its error is formatted. */
  errorFormat: "{}" | "{:?}" | undefined;
}

export interface Site {
  dir: string;
  file: string;
  link: CrateLink;
  /** Whether a file that is taken in as a module needs serde's derives. */
  usesSerde: boolean;
}

const quoted = (text: string): string => JSON.stringify(text);

/** What to read a value into, so that `passed` can lend it. `_` leaves it to the compiler. */
function ownedType({ name, parts: [inner] }: RustType): string {
  if (name === "str") return "String";
  if (name === "Path") return "std::path::PathBuf";
  if (name === "[]" && inner) return `Vec<${ownedType(inner)}>`;
  if (name === "Vec" && inner) return `Vec<${ownedType(inner)}>`;
  if (name === "Option" && inner) return `Option<${ownedType(inner)}>`;
  return name === "&" && inner ? ownedType(inner) : "_";
}

/** The expression that gives the function `value`, which is of the `ownedType`. */
function passed(value: string, { name, parts: [inner] }: RustType): string {
  if (!inner) return value;
  if (name === "&") return `&${passed(value, inner)}`;
  if (inner.name !== "&" || !inner.parts[0]) return value;
  const item = ownedType(inner) === "_" ? "one" : "&**one";
  if (name === "Option") return `${value}.as_ref().map(|one| ${item})`;
  return /^(\[\]|Vec)$/.test(name)
    ? `${value}.iter().map(|one| ${item}).collect::<Vec<_>>()`
    : value;
}

function expressBody(call: Call, path: string, renames: Renames): string[] {
  const { parameters, takesObject, returnsObject, errorFormat } = call;
  const rename = (value: string, side: keyof Renames): string[] => {
    const names = renames[side];
    if (!names) return [];
    const [from, to] = [quoted(names.from), quoted(names.to)];
    return [
      `if let Some(value) = ${value}.as_object_mut().and_then(|all| all.remove(${from})) {`,
      `    ${value}[${to}] = value;`,
      "}",
    ];
  };
  const reads = parameters.map(({ name, type }, place) => {
    const from = takesObject
      ? "input"
      : `input.get_mut(${quoted(name)}).map_or(Value::Null, Value::take)`;
    const isArray =
      type.length !== undefined || type.parts[0]?.length !== undefined;
    const owned = isArray ? "_" : ownedType(type);
    return `let value${place + 1}: ${owned} = from_value(${from})\n        .map_err(|error| format!("${name}: {}", error))?;`;
  });
  const values = parameters.map(({ type }, place) =>
    passed(`value${place + 1}`, type),
  );
  const refusing = errorFormat
    ? `.map_err(|error| format!("${errorFormat}", error))?`
    : "";
  return [
    ...rename("input", "input"),
    ...reads,
    `let result = wrapped::${path}(${values.join(", ")})${refusing};`,
    `let mut output = json!(${returnsObject ? "result" : '{ "result": result }'});`,
    ...rename("output", "output"),
    "Ok(output)",
  ];
}

function mainSource({ dir, file, link }: Site, body: string[]): string {
  const module = `#[allow(dead_code)]\n#[path = ${quoted(posix.relative(`${dir}/src`, file))}]\nmod wrapped;\n\n`;
  return `// Calls the function with the fields of the JSON on stdin, and prints its result.
${link.library ? "" : module}use serde_json::{from_value, json, Value};

/// An \`Err\` refuses the input.
#[allow(unused_mut)]
fn express(mut input: Value) -> Result<Value, String> {
${body.map((line) => `    ${line}`).join("\n")}
}

fn main() {
    #[cfg(target_os = "wasi")]
    report_panics();
    let input = serde_json::from_reader(std::io::stdin().lock()).expect("the input is JSON");
    let output = express(input)
        .unwrap_or_else(|message| json!({ "__rotifer_error": { "message": message } }));
    println!("{}", output);
}

/// Tells Rotifer's sandbox, which would otherwise see only a trap.
#[cfg(target_os = "wasi")]
fn report_panics() {
    use std::{fs::File, io::Write, os::wasi::io::FromRawFd};
    std::panic::set_hook(Box::new(|panic| {
        eprintln!("{}", panic);
        let message = format!("a panic: {}", panic);
        let report = json!({ "report": { "reason": "threw", "message": message, "stack": "" } });
        let _ = unsafe { File::from_raw_fd(${Fd.control}) }.write_all(report.to_string().as_bytes());
        std::process::exit(101);
    }));
}
`;
}

function manifestSource({ dir, link: { library }, usesSerde }: Site): string {
  const dependencies = [
    'serde_json = { version = "1", features = ["float_roundtrip"] }',
    !library && usesSerde && 'serde = { version = "1", features = ["derive"] }',
    library &&
      `wrapped = { package = ${quoted(library.name)}, path = ${quoted(posix.relative(dir, library.folder))} }`,
  ];
  return `[package]
name = "rotifer-gene"
version = "0.0.0"
edition = "2021"
publish = false

[dependencies]
${dependencies.filter(Boolean).join("\n")}

[profile.release]
lto = true
codegen-units = 1
strip = true
# An overflow fails the run, as it does a test, and gives no wrong answer.
overflow-checks = true

# Keeps it out of any workspace above it.
[workspace]
`;
}

export function crateFiles(
  site: Site,
  call: Call,
  renames: Renames,
): Record<string, string> {
  return {
    [CARGO_FILE]: manifestSource(site),
    [MAIN_FILE]: mainSource(site, expressBody(call, site.link.path, renames)),
  };
}
