import { execFile } from "node:child_process";
import { once } from "node:events";
import * as fs from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect, onTestFinished, test } from "vitest";
import { bash, frontend, keys, type Machine, newMachine, pinnedEngine, say, unsandboxed } from "./driver";

/** Serves the real engine, and cuts the first download off. */
async function releaseServer() {
  const size = fs.statSync(pinnedEngine).size;
  const server = createServer((request, response) => {
    const start = Number(request.headers.range?.match(/\d+/)?.[0] ?? 0);
    response.writeHead(start ? 206 : 200, { "content-length": size - start });
    const part = fs.createReadStream(pinnedEngine, { start, end: start ? size : size >> 2 });
    part.on("end", () => start || response.socket?.end()).pipe(response, { end: start > 0 });
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => void server.close());
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
}

/** Makes the .deb and unpacks it into the machine, so that the tests install nothing for real. */
async function unpackDeb(machine: Machine) {
  const run = (program: string, ...args: string[]) => promisify(execFile)(program, args, { cwd: join(frontend, "..") });
  const { stdout } = await run("go", "run", "./build/packaging", "package", "deb");
  const deb = stdout.match(/build\/dist\/\S+\.deb/)?.[0] ?? stdout;
  const field = async (name: string) => (await run("dpkg-deb", "--field", deb, name)).stdout;
  expect(await field("Depends")).toMatch(/libwebkit2gtk-4.1-0.*bubblewrap, socat/);
  expect(Number(await field("Installed-Size"))).toBeLessThanOrEqual(40 * 1024);

  await run("dpkg-deb", "--extract", deb, join(machine.root, "system"));
  const usr = join(machine.root, "system/usr");
  await run("desktop-file-validate", join(usr, "share/applications/deskhand.desktop"));
  expect(machine.has(usr, "share/icons/hicolor/256x256/apps/deskhand.png")).toBe(true);
  expect(machine.read(usr, "share/doc/deskhand/THIRD-PARTY-NOTICES.txt")).toMatch(/wailsapp.*\nreact-dom /s);
  return join(usr, "bin/deskhand");
}

// INSTALLED_DESKHAND names a program that was installed some other way, to take through the same steps.
test("from the package to an approved command, with clicks and typing alone", async () => {
  // No login shell, whose PATH could lead to an engine of this computer's own.
  const bare = { DESKHAND_CLI: undefined, DESKHAND_DATA_DIR: undefined, PATH: "/usr/bin:/bin", SHELL: undefined };
  expect(fs.existsSync("/usr/bin/claude"), "this story needs a system with no engine in /usr/bin").toBe(false);
  const machine = await newMachine({
    key: false,
    ordinaryUser: true,
    env: { ...bare, DESKHAND_RELEASES_URL: await releaseServer() },
  });
  const folder = machine.folder("Letters", { "draft.txt": "Dear all" });
  const app = await machine.launchWith({ binary: process.env.INSTALLED_DESKHAND ?? (await unpackDeb(machine)) });

  await app.role("heading", "Welcome to Deskhand").appears();
  await app.button(/^Download/).appears();
  await app.screenshots("welcome");
  await app.button(/^Download/).click();
  await app.shows("The download was cut off.");
  await app.screenshots("download");
  expect(await app.accessibilityFaults()).toEqual([]);
  await app.button("Resume download").click();

  for (const [key, answer] of [
    [keys.wrong, "This key was not accepted."],
    [keys.noCredit, "its account has no credit"],
  ] as const) {
    await app.role("textbox", "API key").fill(key);
    await app.button("Save key").click();
    await app.role("alert").shows(answer);
  }
  await app.screenshots("key");
  await app.role("textbox", "API key").fill(keys.right);
  await app.button("Save key").click();
  await app.pick(app.button("Choose a folder"), folder);

  const copy = machine.path("sent.txt");
  await app.send("Send the letter", bash("cp draft.txt final.txt"), unsandboxed(`cp final.txt ${copy}`), say("Sent."));
  await app.sandboxDialog.button("Allow once").click();
  await app.answered("Sent.");
  await app.button("Keychain: Anthropic").appears();
  expect(machine.read(copy)).toBe("Dear all");
  expect(fs.statSync(copy).uid).not.toBe(0);
});
