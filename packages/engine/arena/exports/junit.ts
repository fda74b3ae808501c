import { sum } from "d3-array";
import { unicodeEscapes } from "../../presentation/visible-text.ts";
import type { CaseResult } from "../../testing/run-case.ts";
import type { DomainReport, Report, RivalReport } from "./report.ts";

interface Test {
  name: string;
  milliseconds?: number;
  verdict?: { tag: "failure" | "error"; type: string; message: string };
}

interface Group {
  name: string;
  tests: Test[];
}

/** XML 1.0 has no way to write these, not even as references. */
const NOT_XML = /[^\t\n\r -\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/gu;

function escape(text: string): string {
  return text
    .replace(NOT_XML, unicodeEscapes)
    .replace(/[&<>"\t\n\r]/g, (mark) => `&#${mark.charCodeAt(0)};`);
}

function attributes(values: Record<string, string | number>): string {
  return Object.entries(values)
    .map(([name, value]) => `${name}="${escape(String(value))}"`)
    .join(" ");
}

function seconds(tests: Test[]): string {
  return (sum(tests, (test) => test.milliseconds) / 1000).toFixed(6);
}

function totals(name: string, tests: Test[]): string {
  const count = (tag: string): number =>
    tests.filter(({ verdict }) => verdict?.tag === tag).length;
  return attributes({
    name,
    tests: tests.length,
    failures: count("failure"),
    errors: count("error"),
    time: seconds(tests),
  });
}

function verdictOf({ outcome, message }: CaseResult): Test["verdict"] {
  if (outcome === "passed") return undefined;
  const tag = outcome === "wrong" ? "failure" : "error";
  return { tag, type: outcome, message: message ?? outcome };
}

/** What kept cases from running must not look like a clean sheet. */
function unjudged(name: string, type: string, message: string): Test {
  return { name, verdict: { tag: "error", type, message } };
}

function testsOf({ row, cases, results }: RivalReport): Test[] {
  const found = results();
  // Reporters merge tests of one name, which could hide a failure.
  const uses = new Map<string, number>();
  const tests = cases.flatMap(({ name }, index): Test[] => {
    const result = found[index];
    const use = (uses.get(name) ?? 0) + 1;
    uses.set(name, use);
    if (!result) return [];
    return [
      {
        name: use === 1 ? name : `${name} (${use})`,
        milliseconds: result.durationMs,
        verdict: verdictOf(result),
      },
    ];
  });
  if (row.status === "measured") return tests;
  return [...tests, unjudged("is measured", row.status, row.reason ?? "")];
}

function groupsOf({ domain, rivals, error }: DomainReport): Group[] {
  if (error) {
    const tests = [unjudged("its suite loads", error.kind, error.message)];
    return [{ name: domain, tests }];
  }
  if (rivals.length === 0) {
    const message = `${domain} has no champion`;
    const tests = [unjudged("has a champion", "not-found", message)];
    return [{ name: domain, tests }];
  }
  return rivals.map((rival) => ({
    name: `${domain}.${rival.row.geneName}`,
    tests: testsOf(rival),
  }));
}

function testElement(classname: string, test: Test): string {
  const { name, verdict } = test;
  const start = `    <testcase ${attributes({ classname, name, time: seconds([test]) })}`;
  if (!verdict) return `${start}/>`;
  const { tag, type, message } = verdict;
  return `${start}>\n      <${tag} ${attributes({ type, message })}>${escape(message)}</${tag}>\n    </testcase>`;
}

/** One test suite for each gene. */
export function junitXml({ domains, problems }: Report): string {
  const groups: Group[] = [
    ...domains.flatMap(groupsOf),
    ...problems.map(({ path, message }) => ({
      name: path,
      tests: [unjudged("loads", "broken", message)],
    })),
  ];
  const all = groups.flatMap(({ tests }) => tests);
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    `<testsuites ${totals("Arena", all)}>`,
    ...groups.flatMap(({ name, tests }) => [
      `  <testsuite ${totals(name, tests)}>`,
      ...tests.map((test) => testElement(name, test)),
      "  </testsuite>",
    ]),
    "</testsuites>\n",
  ].join("\n");
}
