import { expect, geneFiles, test } from "./fixtures/test.ts";

const DOUBLE = `export function express({ n }: { n: number }) {
  console.log("doubling", n);
  if (n < 0) throw new Error("no negatives");
  return { n: n * 2 };
}
`;

test("a run shows its output, cost and log, and stays in the history", async ({
  ui,
}) => {
  await ui.open(geneFiles("double", DOUBLE));
  await ui.setInput({ n: 21 });
  await ui.run();
  await expect(ui.output).toContainText('"n": 42');
  await expect(ui.pane("Run")).toContainText(
    /Fuel[\d.]+ k of 50 G.*Memory[\d.]+ MiB.*Time[\d.]+ m?s/,
  );
  await ui.tab("Log").click();
  await expect(ui.pane("Results")).toContainText("doubling 21");
  await ui.button("Copy output").click();
  await expect(ui.pane("Notifications")).toContainText("Output copied");

  await ui.setInput({ n: 4 });
  await ui.run();
  await expect(ui.output).toContainText('"n": 8');
  await ui.tab("Runs").click();
  await ui.list("Runs").getByText('{"n":21}').click();
  await expect(ui.output).toContainText('"n": 42');
  await expect(ui.pane("Run").locator(".view-lines")).toContainText('"n": 21');
});

test("a throw is shown at its line, until the file is edited", async ({
  ui,
  page,
}) => {
  await ui.open(geneFiles("double", DOUBLE));
  await ui.setInput({ n: -1 });
  await ui.run();
  await expect(
    ui.code.locator(".view-line", { has: page.locator(".mark-message") }),
  ).toContainText("if (n < 0)");
  await ui.button("genes/double/index.ts:3").click();
  await page.keyboard.press("End");
  await page.keyboard.type(" // here");
  await expect(ui.code).toContainText('negatives"); // here');
  await expect(ui.code.locator(".mark-message")).toHaveCount(0);
  await expect(ui.pane("Run")).toContainText("from before the last edit");
});

test("an output is outdated by a file that was opened after its run", async ({
  ui,
}) => {
  await ui.open(geneFiles("double", DOUBLE));
  await ui.setInput({ n: 1 });
  await ui.run();
  const status = ui.pane("Run").getByRole("status").first();
  await expect(status).toHaveText("matches the schema");
  await ui.tab("phenotype.json").click();
  await expect(ui.code).toContainText("domain");
  await expect(status).toHaveText("matches the schema");
  await ui.type(" ");
  await expect(status).toHaveText("from before the last edit");
  await ui.save();
  await expect(ui.unsavedMarks).toHaveCount(0);
  await expect(status).toHaveText("from before the last edit");
});

test("running saves first, and a compile error is a problem with a place", async ({
  app,
  ui,
}) => {
  await ui.open(geneFiles("double", DOUBLE));
  await ui.type("let = = 1;\n");
  await ui.run();
  await expect(ui.pane("Run").getByRole("alert")).toContainText("index.ts:1");
  expect(app.read("genes/double/index.ts")).toContain("let = = 1;");
  await expect(ui.gene("double")).toContainText("broken");
  await ui.tab("Problems").click();
  await expect(ui.list("Problems").getByRole("option").first()).toContainText(
    /E0201.*index\.ts:1/,
  );
});

test("a finding of the safety scan is a problem, marked in the editor", async ({
  ui,
}) => {
  await ui.open(
    geneFiles("risky", 'export const express = () =>\n  eval("1");\n'),
  );
  await ui.tab("Problems").click();
  await expect(ui.list("Problems")).toContainText(/lowers V\(g\).*index\.ts:2/);
  await expect(ui.code.locator(".mark-message.warning").first()).toBeVisible();
  await expect(ui.gene("risky")).toContainText("not admitted");
});

test("an input that is not JSON is reported, and one with a comment and a trailing comma runs", async ({
  ui,
}) => {
  await ui.open(geneFiles("double", DOUBLE));
  await ui.replace(ui.pane("Run"), "n: 1");
  await ui.run();
  await expect(ui.pane("Run")).toContainText("the input is not valid JSON");
  await ui.replace(ui.pane("Run"), '{"n": 1, /* one */ } // done');
  await ui.run();
  await expect(ui.output).toContainText('"n": 2');
});

test("a run that would not end is cancelled from the status bar", async ({
  ui,
}) => {
  const source =
    "export const express = (input) => input?.wait ? new Promise((done) => setTimeout(done, 55_000)) : 1;";
  await ui.open(geneFiles("slow", source));
  await ui.setInput({ wait: true });
  await ui.run();
  await ui.button("Cancel: Running slow").click();
  await expect(ui.pane("Run")).toContainText("cancelled");
  await ui.setInput({});
  await ui.run();
  await expect(ui.output).toHaveText("1");
});

test("a wrong answer is corrected and saved as a shared case, which every rival then meets", async ({
  app,
  page,
  ui,
}) => {
  await ui.open();
  await ui.openGene("slug-ascii");
  await ui.setInput({ title: "Año" });
  await ui.run();
  await expect(ui.output).toContainText("a-o");
  await ui.button("Try on rivals").click();
  await expect(page.getByRole("group", { name: "Rivals" })).toContainText(
    '"ano"',
  );
  await ui.goTo("Genes");
  await ui.button("Save as a case").click();
  await ui.dialog.getByLabel("Name").fill("tilde");
  await ui.replace(ui.dialog, '{"slug": "ano"}');
  await ui.button("Save case").click();
  await expect(
    ui.list("Tests").getByRole("option", { name: /tilde/ }),
  ).toContainText('"ano" expected, got "a-o"');
  const { testCases } = JSON.parse(app.read("arena/text.slug.json"));
  expect(testCases.at(-1)).toEqual({
    name: "tilde",
    input: { title: "Año" },
    expectedOutput: { slug: "ano" },
  });
  await ui.goTo("Arena");
  await expect(ui.ranking).toContainText(
    `${testCases.length} / ${testCases.length}`,
  );
});

test("a run is saved in the gene's own suite, which gets a tab", async ({
  app,
  ui,
}) => {
  await ui.open(geneFiles("double", DOUBLE));
  await ui.setInput({ n: 2 });
  await ui.run();
  await ui.button("Save as a case").click();
  await ui.button("Save case").click();
  await ui.tab("testsuite.json").click();
  await expect(ui.grid).toContainText("exact");
  expect(JSON.parse(app.read("genes/double/testsuite.json")).testCases).toEqual(
    [{ input: { n: 2 }, expectedOutput: { n: 4 } }],
  );
});

test("a large output says what is left out, and a long log draws only what is in view", async ({
  ui,
  page,
}) => {
  const source = `export function express(input) {
    if (input !== "much") return 0;
    for (let n = 1; n <= 5000; n++) console.log("line " + n);
    return "x".repeat(2_000_000);
  }`;
  await ui.open(geneFiles("loud", source));
  await ui.setInput("much");
  await ui.run();
  await expect(ui.pane("Run")).toContainText(
    "1,980,002 more characters not shown",
  );
  await ui.tab("Log 5000").click();
  const log = page.getByRole("group", { name: "Log entries" });
  await expect(log).toContainText("line 1");
  await expect(log).not.toContainText("line 500");
  await log.press("End");
  await expect(log).toContainText("line 5000");
});

test("markup in names, outputs, logs and errors stays text", async ({
  ui,
  page,
}) => {
  const markup = '<img id="planted" src="x"><b>bold</b>';
  const source = `export function express(input) {
    console.log(input);
    if (input === 0) throw new Error(${JSON.stringify(markup)});
    return input;
  }`;
  await ui.open({
    "rotifer.json": { name: markup },
    ...geneFiles("echo", source, { description: markup }),
    "arena/test.json": {
      testCases: [
        { name: markup, input: markup, expectedOutput: "other" },
        { name: "throws", input: 0, expectedOutput: 0 },
      ],
    },
  });
  const planted = page.locator("#planted");
  await expect(page.getByRole("banner")).toContainText(markup);
  await expect(ui.list("Tests")).toContainText(markup);
  await ui.run();
  await expect(ui.output).toContainText("<b>bold</b>");
  await expect(planted).toHaveCount(0);
  await ui.tab("Log").click();
  await expect(page.getByRole("group", { name: "Log entries" })).toContainText(
    markup,
  );
  await expect(planted).toHaveCount(0);
  await ui.setInput(0);
  await ui.run();
  await expect(ui.pane("Run").getByRole("alert").first()).toContainText(markup);
  await expect(planted).toHaveCount(0);
  await ui.goTo("Arena");
  await ui.grid.getByRole("rowheader", { name: markup }).click();
  await expect(page.getByRole("group", { name: "Got" })).toContainText(
    "<b>bold</b>",
  );
  await expect(planted).toHaveCount(0);
});
