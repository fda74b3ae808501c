/** `npm test`: every check. */
import { runQuietly } from "./quiet-step.js";
import { setUp } from "./set-up.js";

/**
 * Runs scripts side by side, and ends this process if any fails. The first
 * shows its progress, and the others speak only if they fail.
 * @param {string} shown
 * @param {string[]} [quiet]
 * @returns {Promise<void>}
 */
async function check(shown, quiet = []) {
  if (quiet.length > 0) console.log(`Also running: ${quiet.join(", ")}`);
  const results = await Promise.all([
    runQuietly("npm", ["run", shown], { stdio: "inherit" }),
    ...quiet.map((script) => runQuietly("npm", ["run", script])),
  ]);
  if (!results.includes(false)) return;
  const failed = [shown, ...quiet].filter((_, place) => !results[place]);
  console.error(`\nFailed: ${failed.join(", ")}`);
  process.exit(1);
}

await setUp();
// The linter and the type checker would each leave all cores but one idle.
await check("test:unit", ["lint", "typecheck"]);
await check("test:e2e");
