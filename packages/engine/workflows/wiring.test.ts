import fc from "fast-check";
import { expect, test } from "vitest";
import { Flow } from "../runtime/graph/flow.ts";
import { Topology } from "../runtime/graph/topology.ts";
import { flowOf } from "./board.fixture.ts";
import { Findings } from "./findings.ts";
import { lowerWorkflow } from "./lower.ts";
import { parseProject } from "./parse.ts";

const SIZE = 8;
const place = fc.nat(SIZE - 1);
const drawnStep = fc.record({
  type: fc.constantFrom("transform", "conditional", "elicitation", "api_call"),
  needs: fc.uniqueArray(place, { maxLength: 2 }),
  targets: fc.uniqueArray(place, { minLength: 1, maxLength: 2 }),
  holds: fc.boolean(),
});

/** Steps need only earlier ones, and branch only to later ones. */
function stepsOf(drawn) {
  const steps = drawn.map((step, at) => {
    const targets =
      step.type === "conditional" ? step.targets.filter((one) => one > at) : [];
    const type =
      step.type === "conditional" && targets.length === 0
        ? "transform"
        : step.type;
    return {
      ...step,
      at,
      type,
      targets,
      needs: step.needs.filter((one) => one < at),
    };
  });
  for (const step of steps) {
    step.parents = steps.filter(
      ({ at, targets }) => step.needs.includes(at) || targets.includes(step.at),
    );
    step.line = new Set([
      step.at,
      ...step.parents.flatMap(({ line }) => [...line]),
    ]);
  }
  return steps;
}

function textOf({ at, type, needs, targets }) {
  const own = {
    transform: "EXPRESSION 1",
    elicitation: "MESSAGE Go?",
    api_call: "OPERATION any",
    conditional: `CONDITION true\n${targets.map((one, side) => `${["THEN", "ELSE"][side]} s${one}`).join("\n")}`,
  }[type];
  return `STEP s${at} : ${type}\n${own}\n${needs.length > 0 ? `DEPENDS ON s${needs.join(" s")}` : ""}`;
}

/** The manual's rule, with no wires. */
function expectedToRun(steps) {
  const ran = new Set();
  for (const { at, parents, line } of steps) {
    const isLeftOut = steps.some(
      ({ at: choice, targets: [yes, no], holds }) => {
        const [taken, other] = holds ? [yes, no] : [no, yes];
        const joins = taken === at || (line.has(taken) && ran.has(taken));
        return ran.has(choice) && line.has(other) && !joins;
      },
    );
    if (
      !isLeftOut &&
      (parents.length === 0 || parents.some((one) => ran.has(one.at)))
    )
      ran.add(at);
  }
  return ran;
}

test("the wires skip what the language says, keep results in scope, and hold calls for questions", () => {
  fc.assert(
    fc.property(
      fc.array(drawnStep, { minLength: SIZE, maxLength: SIZE }),
      (drawn) => {
        const steps = stepsOf(drawn);
        const findings = new Findings();
        const text = flowOf(steps.map(textOf).join("\n"));
        const { graph } = lowerWorkflow(
          parseProject(text, findings).workflows[0],
          () => undefined,
          findings,
        );
        expect(findings.errors).toEqual([]);
        const topology = new Topology(graph);
        const flow = new Flow(topology, {});
        const ran = new Set();
        for (const node of topology.order) {
          const { start, skip } = flow.readinessOf(node);
          const step = steps[node.id.slice(1)];
          const port = node.kind === "cond" ? String(step.holds) : "out";
          const sources = start?.branches.map(({ from }) => from);
          flow.settled.set(
            node.id,
            skip ?? { port, value: 1, sources, waited: start.waited },
          );
          if (!step || skip) continue;
          ran.add(step.at);
          const needed = step.needs
            .filter((one) => ran.has(one))
            .map((one) => `s${one}`);
          expect(Object.keys(flow.scopeOf(start).steps), text).toEqual(
            expect.arrayContaining(needed),
          );
        }
        const expected = expectedToRun(steps);
        const targets = steps.flatMap((step) => step.targets);
        expect([...expected], text).toEqual(expect.arrayContaining([...ran]));
        // Where two conditionals name one step, a join behind it may be skipped as well.
        if (new Set(targets).size === targets.length)
          expect(ran, text).toEqual(expected);
        for (const call of steps.filter(({ type }) => type === "api_call"))
          for (const { at } of steps
            .slice(0, call.at)
            .filter(({ type }) => type === "elicitation"))
            expect(topology.before(`s${call.at}`), text).toContain(`s${at}`);
      },
    ),
    { seed: 9, numRuns: 800 },
  );
});
