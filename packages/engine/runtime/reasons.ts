/** The coarse classes of failure that scripts see as `error.kind`. */
export const FAILURE_KINDS = [
  "compile",
  "invalid-input",
  "invalid-output",
  "refused",
  "threw",
  "never-settled",
  "out-of-fuel",
  "out-of-memory",
  "stack-overflow",
  "timeout",
  "too-large",
  "permission-denied",
  "not-recorded",
  "trap",
  "cancelled",
  "not-found",
] as const;

export type FailureKind = (typeof FAILURE_KINDS)[number];

/**
 * Every way in which an operation can fail. A code is never reused, and each
 * has a section in docs/errors.md.
 */
export const REASONS = {
  // Projects and their files
  "no-project": { code: "E0101", kind: "not-found" },
  "not-found": { code: "E0102", kind: "not-found" },
  "bad-argument": { code: "E0103", kind: "invalid-input" },
  "already-exists": { code: "E0104", kind: "invalid-input" },
  "bad-json": { code: "E0105", kind: "invalid-input" },
  "bad-file": { code: "E0106", kind: "invalid-input" },
  "outside-project": { code: "E0107", kind: "permission-denied" },
  "changed-on-disk": { code: "E0108", kind: "invalid-input" },
  "file-system": { code: "E0109", kind: "permission-denied" },
  database: { code: "E0110", kind: "trap" },
  "cannot-write": { code: "E0111", kind: "permission-denied" },
  "conflicting-cases": { code: "E0170", kind: "invalid-input" },
  "no-sqlite": { code: "E0190", kind: "trap" },

  // Compiling
  "build-failed": { code: "E0201", kind: "compile" },
  "import-denied": { code: "E0202", kind: "compile" },
  "load-failed": { code: "E0203", kind: "compile" },
  "bad-wasm": { code: "E0204", kind: "compile" },
  "bad-schema": { code: "E0205", kind: "compile" },
  "no-source": { code: "E0206", kind: "compile" },
  "bad-type": { code: "E0220", kind: "compile" },

  // External tools
  "project-not-trusted": { code: "E0251", kind: "permission-denied" },
  "tool-missing": { code: "E0252", kind: "compile" },
  "tool-failed": { code: "E0253", kind: "compile" },

  // npm packages
  "install-failed": { code: "E0271", kind: "compile" },

  // Running
  "invalid-input": { code: "E0301", kind: "invalid-input" },
  "invalid-output": { code: "E0302", kind: "invalid-output" },
  refused: { code: "E0303", kind: "refused" },
  threw: { code: "E0304", kind: "threw" },
  "never-settled": { code: "E0305", kind: "never-settled" },
  "out-of-fuel": { code: "E0306", kind: "out-of-fuel" },
  "out-of-memory": { code: "E0307", kind: "out-of-memory" },
  "stack-overflow": { code: "E0308", kind: "stack-overflow" },
  timeout: { code: "E0309", kind: "timeout" },
  "slow-schema": { code: "E0310", kind: "timeout" },
  "too-large": { code: "E0311", kind: "too-large" },
  trap: { code: "E0312", kind: "trap" },
  cancelled: { code: "E0313", kind: "cancelled" },
  crashed: { code: "E0314", kind: "trap" },

  // Reaching the network, secrets and files
  "not-granted": { code: "E0401", kind: "permission-denied" },
  "not-declared": { code: "E0402", kind: "permission-denied" },
  "private-address": { code: "E0403", kind: "permission-denied" },
  "plain-http": { code: "E0404", kind: "permission-denied" },
  "redirect-denied": { code: "E0405", kind: "permission-denied" },
  "missing-secret": { code: "E0406", kind: "not-found" },
  "request-timeout": { code: "E0407", kind: "timeout" },
  "reply-too-large": { code: "E0408", kind: "too-large" },
  "rate-limited": { code: "E0409", kind: "permission-denied" },
  "request-failed": { code: "E0410", kind: "threw" },
  "not-recorded": { code: "E0411", kind: "not-recorded" },
  untrusted: { code: "E0412", kind: "permission-denied" },

  // The Arena
  "baseline-lost": { code: "E0651", kind: "invalid-output" },

  // Agents
  "agent-not-ready": { code: "E0701", kind: "invalid-input" },
  "bad-expression": { code: "E0702", kind: "threw" },
  "merge-conflict": { code: "E0703", kind: "invalid-output" },
  "nobody-to-ask": { code: "E0704", kind: "not-found" },
  declined: { code: "E0705", kind: "cancelled" },
  "no-answer": { code: "E0706", kind: "invalid-output" },
  "bad-workflow": { code: "E0721", kind: "invalid-input" },

  // Serving assistants
  "not-allowed": { code: "E0801", kind: "permission-denied" },
  "too-many-calls": { code: "E0802", kind: "too-large" },

  // Connecting an IDE
  "no-handshake": { code: "E0851", kind: "trap" },

  // Publishing and installing
  "signed-out": { code: "E0921", kind: "permission-denied" },
  "registry-refused": { code: "E0922", kind: "permission-denied" },
  "ambiguous-gene": { code: "E0923", kind: "invalid-input" },
  "bad-download": { code: "E0924", kind: "invalid-output" },
  "bad-source": { code: "E0925", kind: "invalid-input" },
  "not-publishable": { code: "E0926", kind: "invalid-input" },
  "installed-edited": { code: "E0927", kind: "compile" },
  "suite-behind": { code: "E0961", kind: "invalid-input" },
  "no-suite": { code: "E0971", kind: "not-found" },

  // Exported servers
  "not-exportable": { code: "E0881", kind: "invalid-input" },
  "parts-disagree": { code: "E0882", kind: "invalid-input" },

  internal: { code: "E0999", kind: "trap" },
} as const satisfies Record<string, { code: string; kind: FailureKind }>;

export type Reason = keyof typeof REASONS;
