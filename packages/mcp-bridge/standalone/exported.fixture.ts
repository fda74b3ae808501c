/** Exports, in folders outside the checkout, started as a client would start them. */
import { execFile } from "node:child_process";
import { join } from "node:path";
import { connect, temporaryFolder } from "../server.fixture.ts";

/** Tools as "agent:name". */
export async function exportFrom(project, tools, more = {}) {
  const out = more.out ?? join(temporaryFolder(), "my server");
  const report = await project.call("export.server", {
    tools: tools.map((tool) => {
      const [kind, name] = tool.split(":");
      return { kind, name };
    }),
    ...more,
    out,
  });
  return { out, report };
}

export function connectTo(out, options = {}) {
  const script = join(out, "server.js");
  return connect({ home: temporaryFolder() }, { script, ...options });
}

/** Runs Node in the folder, to its end. */
export function runNode(out, args, env = {}) {
  return new Promise((resolve) =>
    execFile(
      process.execPath,
      args,
      { cwd: out, env },
      (error, stdout, stderr) =>
        resolve({ status: error?.code ?? 0, stdout, stderr }),
    ),
  );
}

export async function ownTests(out) {
  const args = ["--test", "--test-reporter=tap", "tests/server.test.js"];
  const { status, stdout } = await runNode(out, args);
  const named = (pattern) =>
    [...stdout.matchAll(pattern)].map(([, name]) => name);
  return {
    status,
    passed: named(/^ *ok \d+ - (.*)/gm),
    failed: named(/^ *not ok \d+ - (.*)/gm),
  };
}
