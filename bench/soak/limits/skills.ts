/** The limits of skills, and of their packages from ClawHub. */
import { zipSync, type Zippable } from "fflate";
import { MIB } from "../../../packages/engine/runtime/limits.ts";
import { times } from "../sized-work.ts";
import { serveOnLoopback } from "./loopback.ts";
import {
  reading,
  type StatedLimit,
  type StatedLimits,
} from "./stated-limit.ts";

const LISTING = JSON.stringify({
  skill: {},
  latestVersion: { version: "1.0.0" },
});

function ofPackage(amount: string, files: () => Zippable): StatedLimit {
  return {
    amount,
    async prepare(project, defer) {
      const archive = zipSync({ "SKILL.md": Buffer.from("Tidy."), ...files() });
      const host = await serveOnLoopback(defer, ({ url }, response) =>
        response.end(url?.includes("/skills/") ? LISTING : archive),
      );
      project.write(
        "../.rotifer/workbench.json",
        JSON.stringify({ clawhub: { url: `http://${host}` } }),
      );
      return () =>
        project.call("skill.download", { name: "tidy", slug: "tidy" });
    },
  };
}

function filesOf(count: number, bytes: number): Zippable {
  const contents = new Uint8Array(bytes);
  return Object.fromEntries(times(count, (n) => [`${n}.txt`, contents]));
}

export const SKILL_LIMITS: StatedLimits = {
  "front matter of a skill": reading(
    "65536",
    ["SKILL.md", () => `---\n${"key: value\n".repeat(100_000)}---\nTidy.`],
    "skill.wrap",
    (path) => ({ name: "tidy", path }),
  ),
  "entries of a skill's package": ofPackage("2000", () => filesOf(20_000, 1)),
  "a skill's package, packed": ofPackage("50 MiB", () => ({
    "big.txt": [new Uint8Array(51 * MIB), { level: 0 }],
  })),
  "a skill's package, unpacked": ofPackage("50 MiB", () => filesOf(51, MIB)),
};
