import { join } from "node:path";
import { expect, test } from "vitest";
import { readJson } from "../../scripts/lib/packages.js";
import { root } from "../../scripts/lib/paths.js";
import { jostle } from "./helpers.js";

test("--help lists every command, and each has its own", () => {
  const help = jostle(["--help"]);
  expect(help).toMatchObject({ status: 0, stderr: "" });
  for (const name of ["serve", "export", "run"]) {
    expect(help.stdout).toContain(`jostle ${name}`);
    expect(jostle([name, "--help"])).toMatchObject({
      status: 0,
      stdout: expect.stringContaining(`Usage: jostle ${name}`),
    });
  }
});

test("--version is the package's", () => {
  expect(jostle(["--version"]).stdout.trim()).toBe(readJson(join(root, "package.json")).version);
});

test.each([
  [[], "Name a command"],
  [["sevre"], 'no command "sevre"'],
  [["serve", "--prot", "1"], "--prot"],
  [["serve", "--port"], "--port"],
  [["serve", "--port", "http"], 'not "http"'],
  [["serve", "--port", "65536"], "0 to 65535"],
  [["serve", "site"], 'Unexpected argument "site"'],
  [["export"], "DIR is missing"],
  [["export", ""], "DIR is missing"],
  [["run", "--seconds", "1"], "SCENE is missing"],
  [["run", "ball-pit"], "--seconds is missing"],
  [["run", "ball-pit", "--seconds", "ten"], 'not "ten"'],
  [["run", "ball-pit", "--seconds", "0"], "above 0"],
  [["run", "ball-pit", "--seconds", "-1"], 'starts with "-"'],
  [["run", "ball-pit", "--seconds", "Infinity"], "above 0"],
])("%j exits with 2, and says why", (args, message) => {
  const { status, stdout, stderr } = jostle(args);
  expect({ status, stdout }).toEqual({ status: 2, stdout: "" });
  expect(stderr).toContain(message);
  expect(stderr).not.toMatch(/^\s+at /m);
});
