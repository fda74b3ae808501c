import { expect, test, vi } from "vitest";
import { DraftKeeper } from "./draft-keeper.ts";

test("what is typed while a slow engine takes a draft is sent after it", async () => {
  const held = new Map();
  vi.stubGlobal("localStorage", {
    setItem: (key, value) => held.set(key, value),
    removeItem: (key) => held.delete(key),
  });
  const sent = [];
  let answer;
  const answered = new Promise((resolve) => (answer = resolve));
  const call = (_name, { text }) => (sent.push(text), answered);
  let text = "un";
  const keeper = new DraftKeeper({ root: "/project", call }, "a.ts", () => ({
    text,
    baseVersion: null,
  }));

  keeper.schedule();
  void keeper.send();
  await expect.poll(() => sent).toEqual(["un"]);
  text = "unsaved";
  keeper.schedule();
  const second = keeper.send();
  answer();
  await second;

  expect(sent).toEqual(["un", "unsaved"]);
  expect(keeper.isPending).toBe(false);
  expect(held.size).toBe(0);
});
