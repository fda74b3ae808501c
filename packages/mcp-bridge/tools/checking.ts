/** The tool that checks the installation. */
import { catalogue } from "@rotifer/engine";
import { tool } from "../tool.ts";

export const doctor = tool({
  name: "doctor",
  title: "Check the installation",
  description:
    "Check that the sandbox, the database and the project's files work, and find the optional tools. Each fault comes with its cure.",
  uses: ["doctor.run"],
  input: {},
  output: catalogue["doctor.run"].output.shape,
  run: (_args, { perform }) => perform("doctor.run", {}),
});
