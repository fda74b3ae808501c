/** What a person agrees to by trusting a project, wherever they are asked. */
export const TRUST_TERMS = [
  "cargo, jco and javy will run on this project with your full rights, outside the sandbox.",
  "So will its Rust build scripts and macros, and the copies of those tools in its node_modules, as they are now and after any pull.",
  "Genes still run only in the sandbox. An assistant cannot write Rust or build files through Rotifer.",
] as const;
