import {
  mkdirSync,
  mkdtempSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import {
  Workbench,
  type CallOptions,
  type InputOf,
  type OperationName,
  type OutputOf,
} from "../packages/engine/index.ts";
import type { SandboxPool } from "../packages/engine/runtime/sandbox/pool.ts";
import { embeddedRegistry } from "../packages/registry/on-demand.ts";
import { ROOT } from "../scripts/programs.js";

/** A project with a workbench of its own, which can import this checkout's packages. */
export class ScratchProject {
  readonly #home = mkdtempSync(join(tmpdir(), "rotifer-bench-"));
  readonly #workbench: Workbench;
  readonly root = join(this.#home, "project");

  constructor(pool?: SandboxPool) {
    this.#workbench = new Workbench({
      caller: "cli",
      home: this.#home,
      embeddedRegistry,
      pool,
    });
    this.write("rotifer.json", "{}");
    symlinkSync(
      join(ROOT, "node_modules"),
      join(this.#home, "node_modules"),
      "junction",
    );
  }

  write(path: string, text: string): void {
    mkdirSync(dirname(join(this.root, path)), { recursive: true });
    writeFileSync(join(this.root, path), text);
  }

  addGene(name: string, source: string, phenotype: object = {}): void {
    const defaults = {
      domain: "bench",
      version: "1.0.0",
      inputSchema: {},
      outputSchema: {},
    };
    this.write(`genes/${name}/index.ts`, source);
    this.write(
      `genes/${name}/phenotype.json`,
      JSON.stringify({ ...defaults, ...phenotype }),
    );
  }

  call<Name extends OperationName>(
    name: Name,
    input: InputOf<Name>,
    options: CallOptions = {},
  ): Promise<OutputOf<Name>> {
    return this.#workbench.call(name, input, {
      ...options,
      project: this.root,
    });
  }

  async compile(gene: string): Promise<Uint8Array<ArrayBuffer>> {
    const { path } = await this.call("gene.compile", { gene });
    return new Uint8Array(readFileSync(path));
  }

  close(): void {
    this.#workbench.close();
    rmSync(this.#home, { recursive: true, maxRetries: 5 });
  }
}

export async function inScratchProject<T>(
  work: (project: ScratchProject) => Promise<T>,
  pool?: SandboxPool,
): Promise<T> {
  const project = new ScratchProject(pool);
  try {
    return await work(project);
  } finally {
    project.close();
  }
}

/** The schema of an object with one string in it. */
export function schemaOfText(field: string): object {
  return {
    type: "object",
    properties: { [field]: { type: "string" } },
    required: [field],
  };
}
