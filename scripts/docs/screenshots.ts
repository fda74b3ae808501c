/** `npm run screenshots`: takes docs/images again, from the built window on the sample project. */
import { expect, type Page } from "@playwright/test";
import { rmSync } from "node:fs";
import { join } from "node:path";
import {
  inScratchProject,
  type ScratchProject,
} from "../../bench/scratch-project.ts";
import { inWindow } from "../../bench/window.ts";
import { ROOT } from "../programs.js";

const PATIENCE_MS = 60_000;
const eventually = expect.configure({ timeout: PATIENCE_MS });

const RIVAL = "slug-words";
const RIVAL_SOURCE = `export function express({ title }: { title: string }) {
  const plain = title.normalize("NFKD").replace(/[\\u0300-\\u036f'’]/g, "");
  const words = plain.toLowerCase().match(/[\\p{L}\\p{N}]+/gu) ?? [];
  return { slug: words.join("-") };
}
`;

/** The sample, with two tools offered, and one more rival in the registry. */
async function prepare(project: ScratchProject): Promise<void> {
  project.write("rotifer.json", JSON.stringify({ name: "sample" }));
  await project.call("project.init", { dir: project.root, contents: "sample" });
  project.addGene(RIVAL, RIVAL_SOURCE, {
    domain: "text.slug",
    description: "Makes a URL slug of the words in a title.",
    inferred: true,
  });
  const testCases = [
    { input: { title: "Café" }, expectedOutput: { slug: "cafe" } },
  ];
  project.write(`genes/${RIVAL}/testsuite.json`, JSON.stringify({ testCases }));
  await project.call("suite.push", { domain: "text.slug" });
  await project.call("publish.gene", { gene: RIVAL });
  rmSync(join(project.root, "genes", RIVAL), { recursive: true });
  for (const [kind, name] of [
    ["champion", "text.slug"],
    ["agent", "post-address"],
  ] as const)
    await project.call("offer.set", { kind, name, offered: true });
}

function goTo(page: Page, screen: string): Promise<void> {
  return page
    .getByRole("navigation")
    .getByRole("button", { name: screen })
    .click();
}

/** Each image by its name, with what brings the window there. */
const SCENES: Record<string, (page: Page) => Promise<void>> = {
  async genes(page) {
    await page.getByRole("option", { name: /slug-unicode/ }).click();
    await eventually(page.getByRole("tab", { name: /^Tests/ })).toContainText(
      "17/17",
    );
    await page
      .getByRole("button", { name: "Run the gene on this input" })
      .click();
    await page.getByRole("button", { name: "Save as a case" }).waitFor();
  },
  async arena(page) {
    await goTo(page, "Arena");
    await page.getByRole("gridcell", { name: "wrong" }).first().click();
    await page.getByText("creme-brulee-twice").first().waitFor();
  },
  async agents(page) {
    await goTo(page, "Agents");
    const step = page.locator('.react-flow__node[data-id="slug"]');
    await step.waitFor();
    await page.keyboard.press("ControlOrMeta+Enter");
    await eventually(step).toContainText("fuel");
    await step.click();
    await page.getByRole("tab", { name: "Data" }).click();
  },
  async registry(page) {
    await goTo(page, "Registry");
    await page.getByRole("option", { name: new RegExp(RIVAL) }).click();
    await page.getByRole("button", { name: "Try against my rivals" }).click();
    await page.getByText("It would rank").waitFor();
  },
  async connect(page) {
    await goTo(page, "Connect");
    await page.getByRole("tab", { name: "Tools" }).click();
    await page.getByText("and 2 offered").waitFor();
  },
};

await inScratchProject(async (project) => {
  await prepare(project);
  await inWindow(project, async (page, url) => {
    page.setDefaultTimeout(PATIENCE_MS);
    await page.setViewportSize({ width: 1360, height: 820 });
    await page.emulateMedia({ colorScheme: "dark", reducedMotion: "reduce" });
    await page.goto(url);
    for (const [name, arrange] of Object.entries(SCENES)) {
      await arrange(page);
      await page.getByText("Ranking is current").waitFor();
      await page.mouse.move(0, 0);
      // The editor colours its text a moment after it shows it.
      await page.waitForTimeout(1000);
      const path = `docs/images/${name}.png`;
      await page.screenshot({ path: join(ROOT, path), animations: "disabled" });
      console.log(path);
    }
  });
});
