import type { InputOf } from "@rotifer/engine";
import { resolve } from "node:path";
import type { Invocation } from "../invocation.ts";
import { quote } from "../terminal/shell-words.ts";
import { bold, cyan, dim, green, yellow } from "../terminal/text.ts";

export interface SkillOptions {
  fromSkill?: string;
  fromClawhub?: string;
}

/** `wrap --from-skill` and `wrap --from-clawhub`. */
export async function wrapSkill(
  cli: Invocation,
  request: Omit<InputOf<"skill.wrap">, "path">,
  { fromSkill = ".", fromClawhub: slug }: SkillOptions,
): Promise<void> {
  const wrapped = await (slug === undefined
    ? cli.call("skill.wrap", { ...request, path: resolve(fromSkill) })
    : cli.call(
        "skill.download",
        { ...request, slug },
        { label: `Downloading ${slug}` },
      ));
  const { name, dir, domain, rival, notes } = wrapped;
  const input = rival ? "" : ` --input ${quote('{"prompt":"your request"}')}`;
  await cli.answer(wrapped, () =>
    cli.stdout.print([
      [bold(name), ": ", green(`wraps the skill ${slug ?? fromSkill}`)],
      [dim("  folder   "), cli.sources.pathOf(dir)],
      [dim("  domain   "), domain],
      ...(rival ? [[dim("  schemas  "), `those of its rival ${rival}`]] : []),
      ...notes.map((note) => [yellow("note"), `: ${note}`]),
      "",
      ["Try it: ", cyan(`rotifer ${rival ? "record" : "run"} ${name}${input}`)],
    ]),
  );
}
