/** Something that can become a gene. */
export interface Candidate {
  kind: "function" | "skill" | "clawhub";
  /** `<file or package>#<export>`, a path, or a slug. */
  source: string;
  name: string;
  /** The file or package that has it. */
  group: string;
  /** A signature or a description. */
  detail: string;
}
