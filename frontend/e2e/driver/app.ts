import * as fs from "node:fs";
import { join, resolve } from "node:path";
import type { Writable } from "node:stream";
import { setTimeout as sleep } from "node:timers/promises";
import WebDriver, { type Client } from "webdriver";
import { Locator, type Text } from "./locator";
import { saveLooks } from "./looks";
import type { Machine } from "./machine";
import type { Step } from "./model";
import { outline, settle } from "./page";
import { artifacts, built, frontend } from "./paths";
import { type Descendant, descendants, freePort, isAlive, killAll, Process } from "./process";
import { until } from "./wait";

export interface LaunchOptions {
  args?: string[];
  /** Another Wails program to drive. INSTALLED_DESKHAND names one for every story. */
  binary?: string;
  /** A command that runs the rest of its arguments, such as bwrap with other mounts. */
  within?: string[];
  /** JavaScript that runs before the page's own. */
  earlyScript?: string;
  /** Keeps the driver from competing for the processor until the page has logged this. */
  attachAfter?: string;
}

const library = (path: string) => fs.readFileSync(join(frontend, "node_modules", path), "utf8");

const keyCodes: Record<string, string> = {
  Backspace: "\uE003",
  Tab: "\uE004",
  Enter: "\uE006",
  Shift: "\uE008",
  Control: "\uE009",
  Alt: "\uE00A",
  Escape: "\uE00C",
  Space: "\uE00D",
  PageUp: "\uE00E",
  PageDown: "\uE00F",
  End: "\uE010",
  Home: "\uE011",
  ArrowLeft: "\uE012",
  ArrowUp: "\uE013",
  ArrowRight: "\uE014",
  ArrowDown: "\uE015",
  Delete: "\uE017",
  F2: "\uE032",
};

/** The release binary in its real window. */
export class App {
  readonly window = new Locator(this);
  readonly sidebar = this.window.role("navigation", "Chats");
  readonly conversation = this.window.role("log", "Conversation");
  readonly message = this.window.role("textbox", "Message");
  readonly sandboxDialog = this.window.role("alertdialog", "Run outside the sandbox?");
  readonly approval = this.window.role("group", "Approval");

  browser!: Client;
  process!: Process;
  /** When the program was last started, on the clock of `Date.now`. */
  startedAtMs = 0;
  private driver?: Process;
  private family: Descendant[] = [];

  constructor(
    readonly machine: Machine,
    private readonly options: LaunchOptions,
  ) {}

  role(role: string, name?: Text) {
    return this.window.role(role, name);
  }

  button(name: Text) {
    return this.window.button(name);
  }

  shows(text: Text) {
    return this.window.shows(text);
  }

  /** A chat in the sidebar. */
  chat(title: Text) {
    return this.sidebar.css("a, button").having(title).at(0);
  }

  /** Sends a message, to which the model answers with `steps`. */
  async send(text: string, ...steps: Step[]) {
    if (steps.length > 0) await this.machine.model.teach(text.split("\n")[0] ?? "", ...steps);
    await this.message.fill(text);
    await this.button("Send").click();
  }

  /** Waits until the conversation shows `text` and the turn is over. */
  async answered(text: Text) {
    await this.conversation.shows(text);
    await this.button("Stop").disappears();
  }

  /** Scrolls up until the conversation, which draws only what is near the view, has the message with this text. */
  async scrollBackTo(text: Text) {
    const message = this.conversation.role("article").having(text);
    await until(`the message ${text}`, async () => {
      if (await message.count()) return true;
      await this.conversation.evaluate((log) => {
        const scroller = [log, ...log.querySelectorAll("*")].find((each) =>
          /auto|scroll/.test(getComputedStyle(each).overflowY),
        );
        scroller?.dispatchEvent(new WheelEvent("wheel", { deltaY: -1, bubbles: true }));
        scroller?.scrollBy(0, -scroller.clientHeight);
      });
    });
    return message;
  }

  /** Presses a key or a chord, such as "Escape" or "Control+k". */
  async press(chord: string) {
    const values = chord.split(/\+(?!$)/).map((key) => keyCodes[key] ?? key);
    const actions = [
      ...values.map((value) => ({ type: "keyDown", value })),
      ...values.toReversed().map((value) => ({ type: "keyUp", value })),
    ];
    await this.browser.performActions([{ type: "key", id: "keyboard", actions }]);
  }

  /** Clicks `opener`, and gives `path` to the system's file or folder picker that it opens. */
  async pick(opener: Locator, path: string) {
    const before = this.process.stdout.length;
    await opener.click();
    this.order(`pick ${path}`);
    await until(`a picker to take ${path}`, () => /^picked$/m.test(this.process.stdout.slice(before)));
  }

  /** Runs `use` in the page. It can see only `args`. */
  evaluate<T, A extends unknown[]>(use: (...args: A) => T, ...args: A) {
    this.process.assertRunning();
    return this.browser.executeScript(`return (${use})(...arguments)`, args as unknown as never[]) as Promise<
      Awaited<T>
    >;
  }

  /** Runs a function's body in the page, with Testing Library at hand. */
  async execute<T>(body: string, args: unknown[] = []): Promise<T> {
    this.process.assertRunning();
    const bare = "the page has no Testing Library";
    const guarded = `if (!window.TestingLibraryDom) return "${bare}"; ${body}`;
    const result = await this.browser.executeScript(guarded, args as never[]);
    if (result !== bare) return result;
    await this.browser.executeScript(library("@testing-library/dom/dist/@testing-library/dom.umd.min.js"), []);
    return this.browser.executeScript(guarded, args as never[]);
  }

  /** Switches the system's theme. */
  async theme(theme: "light" | "dark") {
    this.order(`dark ${Number(theme === "dark")}`);
    await until(`the ${theme} theme`, () =>
      this.evaluate((name) => matchMedia(`(prefers-color-scheme: ${name})`).matches, theme),
    );
  }

  async resize(width: number, height: number) {
    this.order(`size ${width} ${height}`);
    await until(`a window ${width} wide`, async () => (await this.evaluate(() => window.innerWidth)) === width);
  }

  /** Saves e2e/artifacts/<name>.png, or <name>.png if that is an absolute path. */
  async screenshot(name: string) {
    await this.evaluate(settle);
    // WebDriver's own screenshot waits for the next repaint, which a page at rest never makes.
    await this.machine.capture(await this.machine.run("xdotool", "getactivewindow"), resolve(artifacts, `${name}.png`));
  }

  /** Saves two looks of the screen if SCREENSHOTS is set, or those that it names. Otherwise it costs nothing. */
  async screenshots(name: string) {
    if (process.env.SCREENSHOTS) await saveLooks(this, name, process.env.SCREENSHOTS);
  }

  /** What axe-core finds wrong with the page as it stands, one line per element. */
  async accessibilityFaults(): Promise<string[]> {
    await this.evaluate(settle);
    return this.browser.executeScript(
      `if (!window.axe) { ${library("axe-core/axe.min.js")} }
       return axe.run({ iframes: false, resultTypes: ["violations"] }).then(({ violations }) =>
         violations.flatMap(({ id, nodes }) => nodes.map((node) => id + ": " + node.html.slice(0, 200) + " " + node.failureSummary)))`,
      [],
    );
  }

  /** Uncaught errors and calls of console.error since the launch. */
  pageErrors() {
    // An error with no place in a script is an event that reached a page still loading, which then asks for everything.
    return this.process.output.split("\n").filter((line) => /CONSOLE ERROR|: CONSOLE \w+ ERROR/.test(line));
  }

  /** Everything that the app has started and that still runs: WebKit, engines and commands. */
  children() {
    return descendants(this.process.pid);
  }

  /** The commands of the processes that outlived the last quit or kill. */
  survivors() {
    return this.family.filter(isAlive).map(({ command }) => command);
  }

  async reload() {
    await this.browser.refresh();
  }

  /** Asks the window to close, as its close button does. */
  requestClose() {
    this.family = this.children();
    this.order("close");
  }

  /** Closes the window, and insists if the app asks. */
  async quit() {
    this.requestClose();
    await until("the app to quit", async () => {
      if (!this.process.running) return true;
      // The page goes away under this, so its answer may never come.
      const insist = this.evaluate(() => {
        [...document.querySelectorAll("button")].find((button) => button.textContent === "Quit anyway")?.click();
      }).catch(() => {});
      await Promise.race([insist, this.process.exited]);
      await Promise.race([sleep(100), this.process.exited]);
      return !this.process.running;
    });
  }

  /** Ends the app at once, as a crash does. */
  async kill() {
    this.family = this.children();
    this.process.child.kill("SIGKILL");
    await this.process.exited;
  }

  /** Quits, unless the app has already ended, and starts it with these arguments. */
  async restart(...args: string[]) {
    if (this.process.running) await this.quit();
    await this.start(args);
  }

  async start(args = this.options.args ?? []) {
    await this.driver?.end();
    const [port, inspector] = [await freePort(), `127.0.0.1:${await freePort()}`];
    const {
      binary = process.env.INSTALLED_DESKHAND ?? built("deskhand"),
      within = [],
      earlyScript,
      attachAfter,
    } = this.options;
    const env = { ...this.machine.env, WEBKIT_INSPECTOR_SERVER: inspector, AUTOMATION_SCRIPT: earlyScript };
    const [shim, program] = [this.machine.reachable(built("automation.so")), this.machine.reachable(binary)];
    this.startedAtMs = Date.now();
    this.process = new Process([...within, "env", `LD_PRELOAD=${shim}`, program, ...args], env, this.machine.user);
    const mayAttach = () => !attachAfter || !this.process.running || this.process.output.includes(attachAfter);
    await until(`the page to log "${attachAfter}"`, mayAttach, 20 * 60_000);
    this.driver = new Process(
      ["WebKitWebDriver", "--host=127.0.0.1", `--port=${port}`, `--target=${inspector}`],
      this.machine.env,
    );
    this.browser = await until("a WebDriver session", () => {
      this.process.assertRunning();
      return WebDriver.newSession({
        hostname: "127.0.0.1",
        port,
        logLevel: "silent",
        connectionRetryCount: 0,
        capabilities: {
          "wdio:enforceWebDriverClassic": true,
          timeouts: { script: 110_000, pageLoad: 60_000, implicit: 0 },
        },
      });
    });
    await until("the page to load", () =>
      this.evaluate(() => location.protocol === "wails:" && document.readyState === "complete"),
    );
  }

  /** Saves a picture of the window, and what it and the app said. */
  async leaveEvidence(story: string) {
    const name = `failed-${story.replace(/\W+/g, "-").slice(0, 60)}`;
    await this.machine.capture("root", join(artifacts, `${name}.png`));
    const page = await Promise.race([
      this.execute<string>(`return (${outline})()`),
      sleep(10_000, "The page hangs."),
    ]).catch((error) => `The page did not answer: ${error}`);
    const evidence = `${page}\n\nThe app printed:\n${this.process.output.slice(-3000)}`;
    fs.writeFileSync(join(artifacts, `${name}.txt`), evidence);
    if (fs.existsSync(join(this.machine.dataDir, "logs"))) {
      fs.cpSync(join(this.machine.dataDir, "logs"), join(artifacts, `${name}-logs`), { recursive: true });
    }
    console.error(`Saved ${join(artifacts, name)}.png. The window held:\n${evidence}`);
  }

  async dispose() {
    await this.driver?.end();
    await this.process.end();
    killAll(this.family);
  }

  private order(line: string) {
    (this.process.child.stdio[3] as Writable).write(`${line}\n`);
  }
}
