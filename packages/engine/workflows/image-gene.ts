/** A model takes an image as data, so a gene downloads it, from the one host that the workflow names. */
import { geneNameFor } from "../presentation/names.ts";
import { formatJson } from "../project/json-files.ts";
import { PHENOTYPE_FILE } from "../project/phenotype.ts";
import { MIB } from "../runtime/limits.ts";
import { sha256 } from "../runtime/sha256.ts";

export interface ImageGene {
  name: string;
  files: Record<string, string>;
}

const SOURCE = `export async function express({ url }: { url: string }): Promise<string> {
  const response = await fetch(url);
  if (!response.ok) throw new Error(\`\${url} answered \${response.status}\`);
  const [type = ""] = (response.headers.get("content-type") ?? "").split(";");
  if (!type.startsWith("image/")) throw new Error(\`\${url} is no image\`);
  const bytes = new Uint8Array(await response.arrayBuffer());
  let binary = "";
  for (let at = 0; at < bytes.length; at += 8192)
    binary += String.fromCharCode(...bytes.subarray(at, at + 8192));
  return \`data:\${type.trim()};base64,\${btoa(binary)}\`;
}
`;

/** The host of an address, if its start settles that. */
export function hostOf(start: string, isWhole: boolean): string | undefined {
  const isSettled = /^https?:\/\/[^/?#@\\]+[/?#]/i.test(
    isWhole ? `${start}/` : start,
  );
  return isSettled && URL.canParse(start) ? new URL(start).host : undefined;
}

export function imageGeneFor(host: string): ImageGene {
  // The hash keeps a.b-c and a-b.c apart.
  const name = `image-${geneNameFor(host.slice(0, 60))}-${sha256(host).slice(0, 6)}`;
  const phenotype = {
    domain: name,
    description: `Downloads an image from ${host}, as a data: URL.`,
    version: "0.1.0",
    fidelity: "Hybrid",
    network: {
      allowedDomains: [host],
      maxRequestsPerMin: 60,
      maxResponseBytes: 5 * MIB,
    },
    inputSchema: {
      type: "object",
      properties: { url: { type: "string" } },
      required: ["url"],
    },
    outputSchema: { type: "string" },
  };
  return {
    name,
    files: { "index.ts": SOURCE, [PHENOTYPE_FILE]: formatJson(phenotype) },
  };
}
