/** Pushes a domain's shared suite to a registry, and pulls it. */
import { z } from "zod";
import { MOST_JUDGED_SUITE_MIB, readJudgedSuite } from "../arena/judge.ts";
import { countOf } from "../presentation/amounts.ts";
import { previewJson } from "../presentation/preview.ts";
import { STATE_DIR, type Project } from "../project/project.ts";
import { readProjectText, writeProjectFile } from "../project/text-files.ts";
import type { Workspace } from "../project/workspace.ts";
import { expectedFailure, fail } from "../runtime/failure.ts";
import { sha256 } from "../runtime/sha256.ts";
import { expectTheSame } from "../testing/expectations.ts";
import {
  checkSettled,
  Conflict,
  type Settlements,
} from "../testing/suite-conflicts.ts";
import { casesIn, saveSuite } from "../testing/suite-edits.ts";
import {
  parseSuite,
  sharedSuitePath,
  type TestCase,
} from "../testing/suite.ts";
import { SuiteRow } from "./arena-wire.ts";
import type { RegistryClient } from "./client.ts";
import { awaitEvaluations } from "./rankings.ts";
import { mergeSuites, pairCases, type Merge } from "./suite-merge.ts";

const PUSH_WAIT_MS = 10_000;

const Synced = z.object({
  registry: z.string(),
  path: z.string(),
  revision: z.int(),
  added: z.int(),
  updated: z.int(),
});

export const Pushed = Synced.extend({
  changed: z.boolean().describe("False if the registry had this very suite."),
  removed: z.int(),
  queued: z
    .int()
    .describe("How many genes it made the registry measure again."),
  waiting: z.int().describe("How many are not measured yet."),
});

export const Pulled = Synced.extend({
  pushedBy: z.string(),
  dropped: z
    .int()
    .describe(
      "Cases that the registry has removed. They stay here unless pruned.",
    ),
  unpushed: z
    .int()
    .describe("Cases here that the registry lacks, or has in another form."),
  configDiffers: z.boolean(),
  conflicts: z.array(Conflict),
});

function addressOf(domain: string): string {
  return `/storage/v1/suites/${domain}`;
}

/** A copy of the registry's suite as this project last saw it. */
function basePath({ address }: RegistryClient, domain: string): string {
  return `${STATE_DIR}/suites/${sha256(address.endpoint).slice(0, 16)}/${domain}.json`;
}

/** As of this project's last pull or push. It asks nothing. */
export function casesInRegistry(
  { root }: Project,
  client: RegistryClient,
  domain: string,
): TestCase[] {
  const seen = readProjectText(root, basePath(client, domain));
  return seen === undefined
    ? []
    : readJudgedSuite(domain, seen).suite.testCases;
}

/** Checkouts with either line ending push the same suite. */
function withUnixLines(text: string): string {
  return text.replaceAll("\r\n", "\n");
}

async function fetchSuite(
  client: RegistryClient,
  domain: string,
): Promise<SuiteRow | null> {
  try {
    // As a JSON string, a suite may double in size.
    const mostMiB = 2 * MOST_JUDGED_SUITE_MIB + 1;
    return await client.json(
      { path: addressOf(domain), mostMiB },
      SuiteRow.nullable(),
    );
  } catch (error) {
    if (expectedFailure(error).reason !== "not-found") throw error;
    return fail("not-found", `${client.name} keeps no suites`, {
      hint: "only a registry that measures for itself does; check the registry's address",
    });
  }
}

export async function pushSuite(
  workspace: Workspace,
  client: RegistryClient,
  { domain, prune }: { domain: string; prune: boolean },
): Promise<z.infer<typeof Pushed>> {
  const { root } = workspace.project;
  const path = sharedSuitePath(domain);
  const text = withUnixLines(
    readProjectText(root, path) ??
      fail("not-found", `there is no ${path}`, {
        hint: `make it with \`rotifer suite start ${domain}\``,
      }),
  );
  const ours = readJudgedSuite(domain, text).suite.testCases;
  const remote = await fetchSuite(client, domain);
  const changed = remote?.text !== text;
  if (
    remote &&
    changed &&
    readProjectText(root, basePath(client, domain)) !== remote.text
  ) {
    fail(
      "suite-behind",
      `${remote.pushed_by} pushed revision ${remote.revision} of ${path} to ${client.name}, which this project has not pulled`,
      {
        hint: `run \`rotifer suite pull ${domain}\`, which keeps your cases, and push again`,
      },
    );
  }
  const theirs = remote
    ? readJudgedSuite(domain, remote.text).suite.testCases
    : [];
  const pairs = pairCases(ours, theirs);
  // The file may be older than the last pull, as on another branch.
  const removed = theirs.filter((_, at) => pairs[at] === undefined);
  if (removed.length > 0 && !prune) {
    fail(
      "suite-behind",
      `${path} lacks ${countOf(removed.length, "case")} that ${client.name} has, such as the one for ${previewJson(removed[0]?.input, 60)}`,
      {
        hint: `take them with \`rotifer suite pull ${domain}\`, or remove them there with --prune`,
      },
    );
  }
  const pushed = await client.json(
    {
      path: addressOf(domain),
      method: "PUT",
      query: remote ? { replaces: remote.hash } : {},
      bytes: Buffer.from(text),
      signIn: "required",
    },
    Pushed.pick({ revision: true, queued: true }),
  );
  // The store makes the state folder, with what keeps it out of Git.
  workspace.store.exclusively(() =>
    writeProjectFile(root, basePath(client, domain), text),
  );
  const { waiting } = await awaitEvaluations(
    client,
    { domain },
    { ...workspace, waitMs: PUSH_WAIT_MS },
  );
  return {
    ...pushed,
    registry: client.name,
    path,
    changed,
    added: ours.length - (theirs.length - removed.length),
    updated: theirs.filter((their, at) => {
      const our = ours[pairs[at] ?? -1];
      return our && !expectTheSame(our, their);
    }).length,
    removed: removed.length,
    waiting,
  };
}

export interface PullOptions {
  domain: string;
  prune: boolean;
  settlements: Settlements;
  dryRun: boolean;
}

export async function pullSuite(
  { project, store }: Workspace,
  client: RegistryClient,
  { domain, dryRun, ...choices }: PullOptions,
): Promise<z.infer<typeof Pulled>> {
  const path = sharedSuitePath(domain);
  const remote =
    (await fetchSuite(client, domain)) ??
    fail("not-found", `${client.name} has no suite for ${domain}`, {
      hint: `one of its maintainers adds it with \`rotifer suite push ${domain}\``,
    });
  const theirs = readJudgedSuite(domain, remote.text).suite;
  const baseFile = basePath(client, domain);
  const leftoversFile = `${baseFile}.dropped`;

  function merge(here: string | undefined): Merge {
    if (
      here === undefined ||
      casesIn(project, { file: path, text: here }).length === 0
    ) {
      const nothing = {
        updated: 0,
        dropped: 0,
        leftovers: [],
        unpushed: 0,
        configDiffers: false,
        conflicts: [],
      };
      return { ...nothing, text: remote.text, added: theirs.testCases.length };
    }
    const seen = readProjectText(project.root, baseFile);
    const ours = parseSuite(project, { file: path, text: here });
    const base =
      seen === undefined ? undefined : readJudgedSuite(domain, seen).suite;
    const leftovers =
      readProjectText(project.root, leftoversFile)?.split("\n") ?? [];
    const merged = mergeSuites({ ours, theirs, base, leftovers }, choices);
    if (withUnixLines(here) !== seen || merged.unpushed > 0) return merged;
    // With nothing of its own in it, the file takes their comments and order too.
    const text = here.includes("\r\n")
      ? remote.text.replaceAll("\n", "\r\n")
      : remote.text;
    return { ...merged, text };
  }

  return store.exclusively(() => {
    const here = readProjectText(project.root, path);
    const { text, leftovers, ...counts } = merge(here);
    if (!dryRun) {
      checkSettled(counts.conflicts, choices.settlements);
      if (text !== here) saveSuite(project, path, text);
      writeProjectFile(project.root, leftoversFile, leftovers.join("\n"));
      writeProjectFile(project.root, baseFile, remote.text);
    }
    return {
      ...counts,
      registry: client.name,
      path,
      revision: remote.revision,
      pushedBy: remote.pushed_by,
    };
  });
}
