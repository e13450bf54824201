import { execFile, execFileSync } from "node:child_process";
import * as fs from "node:fs";
import { tmpdir } from "node:os";
import { basename, dirname, join, resolve } from "node:path";
import { promisify } from "node:util";
import { onTestFinished } from "vitest";
import { App, type LaunchOptions } from "./app";
import { keys, Model } from "./model";
import { artifacts, pinnedEngine } from "./paths";
import { type Environment, Process, type User } from "./process";
import { until } from "./wait";

export interface MachineOptions {
  /** Whether ANTHROPIC_API_KEY is set, which skips the first screen. True by default. */
  key?: boolean;
  /** Whether an unlocked keychain is on the bus. True by default. */
  keychain?: boolean;
  /** Programs to leave out of PATH, such as "bwrap". */
  hide?: string[];
  /** Whether the user is kept from being root, even if the tests run as root. False by default. */
  ordinaryUser?: boolean;
  /** Variables to add, or to remove with `undefined`. */
  env?: Environment;
}

// With no service folders the bus starts nothing on its own, so a missing keychain stays missing.
const busConfig = (socket: string) => `<busconfig>
  <type>session</type>
  <listen>unix:path=${socket}</listen>
  <policy context="default"><allow send_destination="*"/><allow receive_sender="*"/><allow own="*"/></policy>
</busconfig>`;

/** A running program's temporary file can be gone between being listed and being read. */
function readUnlessGone(path: string) {
  try {
    return fs.readFileSync(path);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "ENOENT") throw error;
  }
}

/**
 * A user's computer, made from nothing: a home folder, a display with a window manager, a session bus with
 * a keychain, and a scripted model. Any number can run side by side.
 */
export class Machine {
  readonly root = fs.realpathSync(fs.mkdtempSync(join(tmpdir(), "deskhand")));
  readonly home = join(this.root, "home");
  readonly dataDir = join(this.home, ".local/share/deskhand");
  readonly claudeDir = join(this.home, ".claude");
  /** The environment of the next launch. */
  readonly env: Environment = {
    HOME: this.home,
    TMPDIR: join(this.root, "tmp"),
    XDG_RUNTIME_DIR: join(this.root, "run"),
    PATH: [...new Set(["/usr/bin", "/bin", dirname(process.execPath)])].join(":"),
    SHELL: "/bin/bash",
    LANG: "C.UTF-8",
    NO_AT_BRIDGE: "1",
    GSETTINGS_BACKEND: "memory",
    DESKHAND_DATA_DIR: this.dataDir,
    DESKHAND_SEARCH_PATH: join(this.root, "no-engines"),
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
  };
  model!: Model;
  /** Who runs its programs, if not whoever runs the tests. */
  user?: User;
  private readonly services: Process[] = [];
  private readonly apps: App[] = [];

  async boot({ key = true, keychain = true, hide = [], ordinaryUser, env }: MachineOptions = {}) {
    for (const name of ["home", "tmp", "run"]) fs.mkdirSync(join(this.root, name), { mode: 0o700 });
    if (ordinaryUser && process.getuid?.() === 0) this.user = { uid: 65534, gid: 65534 };
    this.env.DESKHAND_CLI = this.reachable(pinnedEngine);
    this.handOver();
    this.model = await Model.start();
    this.services.push(this.model.process);
    this.env.ANTHROPIC_BASE_URL = this.model.url;
    this.env.DESKHAND_RELEASES_URL = this.model.url;
    if (key) this.env.ANTHROPIC_API_KEY = keys.right;
    await Promise.all([this.startDisplay(), this.startBus(keychain)]);
    if (hide.length > 0) this.hide(hide);
    Object.assign(this.env, env);
    return this;
  }

  /** Opens the app with these arguments, and returns once its page has loaded. */
  launch(...args: string[]) {
    return this.launchWith({ args });
  }

  async launchWith(options: LaunchOptions) {
    const app = new App(this, options);
    this.apps.push(app);
    await app.start();
    return app;
  }

  /** Makes a folder under home, holding `files`, and returns its path. */
  folder(name: string, files: Record<string, string | Uint8Array> = {}) {
    const folder = this.path(name);
    fs.mkdirSync(folder, { recursive: true });
    for (const [file, content] of Object.entries(files)) this.write(join(folder, file), content);
    this.handOver();
    return folder;
  }

  /** Resolves a path against home. */
  path(...parts: string[]) {
    return resolve(this.home, ...parts);
  }

  write(path: string, content: string | Uint8Array) {
    fs.mkdirSync(dirname(this.path(path)), { recursive: true });
    fs.writeFileSync(this.path(path), content);
    this.handOver();
  }

  read(...parts: string[]) {
    return fs.readFileSync(this.path(...parts), "utf8");
  }

  has(...parts: string[]) {
    return fs.existsSync(this.path(...parts));
  }

  /** Lists the files of the whole machine whose bytes hold `text`. */
  filesContaining(text: string) {
    return fs
      .readdirSync(this.root, { recursive: true, withFileTypes: true })
      .filter((entry) => entry.isFile())
      .map((entry) => join(entry.parentPath, entry.name))
      .filter((path) => readUnlessGone(path)?.includes(text));
  }

  /** Runs a program to its end, and returns what it printed. */
  async run(program: string, ...args: string[]) {
    const { stdout } = await promisify(execFile)(program, args, {
      ...this.user,
      env: this.env,
      cwd: this.home,
      maxBuffer: 1 << 28,
    });
    return stdout.trim();
  }

  /**
   * Stands in for the system's browser in later launches, and returns a way to list all that it was given.
   * With `stays` it keeps running, as the real one does when it has to start the browser.
   */
  standInForBrowser({ stays = false } = {}) {
    const bin = this.folder("../browser", {
      "xdg-open": `#!/bin/sh\necho "$1" >> "$0.txt"\n${stays ? "exec sleep 600" : ""}`,
    });
    fs.chmodSync(join(bin, "xdg-open"), 0o755);
    this.env.PATH = `${bin}:${this.env.PATH}`;
    return () => readUnlessGone(join(bin, "xdg-open.txt"))?.toString().split("\n").slice(0, -1) ?? [];
  }

  /** Presses Escape in the native dialog of an app that could not start, until the app has ended. */
  async dismissFailure(app: Process) {
    await until("the reason", () => app.output.includes("Deskhand could not start."));
    const findDialog = () => this.run("xdotool", "search", "--onlyvisible", "--name", "Deskhand");
    await until("the dialog", findDialog);
    await until("the dialog to close", async () => {
      const dialog = await findDialog().catch(() => "");
      await this.run("xdotool", "windowactivate", dialog, "key", "Escape").catch(() => {});
      return !app.running;
    });
  }

  /** Saves a picture of one window, or of the whole screen, as a PNG file. */
  async capture(window: string, path: string) {
    fs.mkdirSync(dirname(path), { recursive: true });
    const quickly = path.startsWith(artifacts) ? ["-depth", "8", "-quality", "10"] : [];
    await promisify(execFile)("import", ["-silent", "-window", window, ...quickly, path], { env: this.env });
  }

  /** Starts a program that lasts until the machine shuts down. */
  start(...argv: string[]) {
    const service = new Process(argv, this.env, this.user);
    this.services.push(service);
    return service;
  }

  /** Returns a path at which the machine's user can run a file of the repository, which may be private. */
  reachable(path: string) {
    if (!this.user || path.startsWith(this.root)) return path;
    const copy = join(this.root, basename(path));
    if (!fs.existsSync(copy)) fs.copyFileSync(path, copy);
    return copy;
  }

  async shutDown(failedStory?: string) {
    if (failedStory) await this.apps.at(-1)?.leaveEvidence(failedStory);
    for (const app of this.apps) await app.dispose();
    for (const service of this.services.toReversed()) await service.end();
    fs.rmSync(this.root, { recursive: true, force: true, maxRetries: 5 });
  }

  private handOver() {
    if (this.user) execFileSync("chown", ["-R", `${this.user.uid}:${this.user.gid}`, this.root]);
  }

  private async startDisplay() {
    const display = this.start(
      "Xvfb",
      "-displayfd",
      "1",
      "-screen",
      "0",
      "1600x1000x24",
      "-nolisten",
      "tcp",
      "-noreset",
    );
    this.env.DISPLAY = `:${await display.firstLine()}`;
    await this.start("openbox", "--startup", "echo ready").firstLine();
    await this.run("xdotool", "mousemove", "1599", "999"); // Out of the window, where it would raise tooltips.
  }

  private async startBus(keychain: boolean) {
    const config = join(this.root, "bus.conf");
    fs.writeFileSync(config, busConfig(join(this.root, "run/bus")));
    const bus = this.start("dbus-daemon", `--config-file=${config}`, "--nofork", "--print-address");
    this.env.DBUS_SESSION_BUS_ADDRESS = await bus.firstLine();
    if (!keychain) return;
    this.start("gnome-keyring-daemon", "--foreground", "--unlock", "--components=secrets").child.stdin?.end("story");
    const question = ["--dest=org.freedesktop.DBus", "/", "org.freedesktop.DBus.GetNameOwner"];
    await until("the keychain", () =>
      this.run("dbus-send", "--session", "--print-reply", ...question, "string:org.freedesktop.secrets"),
    );
  }

  private hide(programs: string[]) {
    const bin = join(this.root, "bin");
    fs.mkdirSync(bin);
    for (const name of fs.readdirSync("/usr/bin")) {
      if (!programs.includes(name)) fs.symlinkSync(join("/usr/bin", name), join(bin, name));
    }
    this.env.PATH = bin;
    // A login shell would otherwise put the system's folders back.
    this.write(".profile", `export PATH=${bin}\n`);
  }
}

/** Boots a machine that lasts as long as the current test. A failed test leaves evidence in e2e/artifacts. */
export function newMachine(options?: MachineOptions) {
  const machine = new Machine();
  onTestFinished(({ task }) => machine.shutDown(task.result?.state === "fail" ? task.name : undefined));
  return machine.boot(options);
}
