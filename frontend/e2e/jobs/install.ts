import { execFile } from "node:child_process";
import * as fs from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect } from "vitest";
import { frontend, type Machine, pinnedEngine, serve } from "../driver";

/** Serves the real engine, and cuts the first download off. */
export function releaseServer() {
  const size = fs.statSync(pinnedEngine).size;
  return serve((request, response) => {
    const start = Number(request.headers.range?.match(/\d+/)?.[0] ?? 0);
    response.writeHead(start ? 206 : 200, { "content-length": size - start });
    const part = fs.createReadStream(pinnedEngine, { start, end: start ? size : size >> 2 });
    part.on("end", () => start || response.socket?.end()).pipe(response, { end: start > 0 });
  });
}

/** Makes the .deb and unpacks it into the machine, so that the tests install nothing for real. */
export async function unpackDeb(machine: Machine) {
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
