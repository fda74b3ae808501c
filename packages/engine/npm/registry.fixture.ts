/** An npm registry of made-up packages, for a server on loopback. */
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { create } from "tar";

function pack(files) {
  const folder = mkdtempSync(join(tmpdir(), "rotifer-pack-"));
  mkdirSync(join(folder, "package"));
  for (const [name, text] of Object.entries(files))
    writeFileSync(join(folder, "package", name), text);
  const options = { cwd: folder, gzip: true, sync: true };
  const tarball = create(options, ["package"]).read();
  rmSync(folder, { recursive: true });
  return tarball;
}

/** Each package is its manifest's fields, with its other files under `files`. */
export function registryOf(packages) {
  return ({ url, headers }, response) => {
    const [name, tarball] = decodeURIComponent(url.slice(1)).split("/-/");
    if (!packages[name]) return response.writeHead(404).end("{}");
    const { files, ...fields } = packages[name];
    const manifest = { name, version: "1.2.0", ...fields };
    if (tarball)
      return response.end(
        pack({ ...files, "package.json": JSON.stringify(manifest) }),
      );
    const dist = { tarball: `http://${headers.host}/${name}/-/p.tgz` };
    response.end(
      JSON.stringify({
        name,
        "dist-tags": { latest: manifest.version },
        versions: { [manifest.version]: { ...manifest, dist } },
      }),
    );
  };
}
