#!/usr/bin/env node
import { main } from "./main.ts";

const args = process.argv.slice(2);
// Rotifer's own server has these two spellings.
const spelling = { serve: "--http", "-v": "--version" }[args[0] ?? ""];
if (typeof spelling === "string") args[0] = spelling;

main(["mcp", ...args]);
