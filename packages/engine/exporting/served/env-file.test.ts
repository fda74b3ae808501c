import { expect, test } from "vitest";
import { temporaryFolder, writeFiles } from "../../project.fixture.ts";
import { loadEnvFile, parseEnvFile } from "./env-file.ts";

const TEXT = `# Settings
EMPTY=
export URL = http://chat.example.com/?a=b  # ours
PASSWORD=#p#ss$word
QUOTED=" a # b " # comment
SINGLE='say "hi"\\n'
KEY="one
two\\nthree"
SET=from the file`;

test.each([TEXT, `\ufeff${TEXT.replaceAll("\n", "\r\n")}\r\n`])(
  "a .env is read as people write one (%#)",
  (text) => {
    const root = temporaryFolder();
    writeFiles(root, { ".env": text });
    const env = { SET: "from the client", URL: "" };
    loadEnvFile(root, env);
    expect(env).toEqual({
      URL: "http://chat.example.com/?a=b",
      PASSWORD: "#p#ss$word",
      QUOTED: " a # b ",
      SINGLE: 'say "hi"\\n',
      KEY: "one\ntwo\nthree",
      SET: "from the client",
    });
  },
);

test.each(["hunter2", 'TOKEN="hunter2', 'TOKEN="hunter2\nNEXT="b"'])(
  "the line %j is refused by its number, and not quoted",
  (line) => {
    expect(() => parseEnvFile(`A=1\n${line}`)).toThrow(
      /^line 2 of \.env is not NAME=value$/,
    );
  },
);
