/** Performs one operation on the project in this folder, with the built library. */
import { pathToFileURL } from "node:url";

const built = pathToFileURL(`${import.meta.dirname}/../../dist/api/index.js`);
/** @type {typeof import("../../packages/mcp-bridge/api.ts")} */
const { openProject, RotiferError } = await import(built.href);
const [name, input = "{}"] = process.argv.slice(2);
const project = await openProject(".");
try {
  const operation = /** @type {import("@rotifer/engine").OperationName} */ (
    name
  );
  console.log(JSON.stringify(await project.call(operation, JSON.parse(input))));
} catch (error) {
  if (!(error instanceof RotiferError)) throw error;
  console.log(JSON.stringify({ ok: false, error: error.failure }));
  process.exitCode = 1;
} finally {
  project.close();
}
