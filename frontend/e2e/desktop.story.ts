import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { built, frontend, type Machine, newMachine, say, unsandboxed, until } from "./driver";

const activeWindow = (machine: Machine) => machine.run("xdotool", "getactivewindow");

test("behaves like a desktop app", async () => {
  const machine = await newMachine();
  const app = await machine.launch(machine.folder("Letters"));
  await app.message.appears();
  const window = await activeWindow(machine);

  // The desktop entry is matched to the window by this class.
  expect(await machine.run("xdotool", "search", "--onlyvisible", "--classname", "^deskhand$")).toBe(window);

  // Real key presses, which reach the native menu before the page.
  await machine.run("xdotool", "key", "ctrl+equal");
  await expect.poll(() => app.evaluate(() => document.documentElement.style.fontSize)).toBe("110%");
  await machine.run("xdotool", "key", "ctrl+slash");
  await app.role("dialog", "Keyboard shortcuts").shows("Zoom in");
  await app.screenshots("shortcuts");
  await app.press("Escape");

  // A second launch brings the first window back, with its folder.
  await machine.run("xdotool", "windowminimize", "--sync", window);
  await machine.run(built("deskhand"), machine.folder("Trip 照片"));
  await expect.poll(() => activeWindow(machine).catch(String)).toBe(window);
  await app.shows("Trip 照片");

  await app.send("Take your time", { hold: "never", ...say("Done.") });
  await app.button("Stop").appears();
  app.requestClose();
  const question = app.role("alertdialog", "Quit while Claude is working?");
  await question.appears();
  await app.screenshots("quit");
  await question.button("Cancel").click();
  await app.button("Stop").appears();

  await app.press("Control+,");
  await app.role("searchbox", "Search chats").click();
  await app.press("Tab");
  await app.press("Tab");
  const listFills = (nav: HTMLElement) => nav.firstElementChild?.clientHeight === nav.clientHeight;
  await expect.poll(() => app.sidebar.evaluate(listFills)).toBe(true);
  await app.screenshots("settings");
  await app.role("radio", "Dark").click();
  await app.button(/^Language /).click();
  await app.role("menuitemradio", "简体中文").click();
  await app.role("heading", "设置").appears();
  await app.resize(1000, 700);
  app.requestClose();
  await app
    .button("仍然退出")
    .click()
    .catch(() => {}); // The window can be gone before the driver answers.
  await until("the app to quit", () => !app.process.running);
  await expect.poll(() => app.survivors()).toEqual([]);

  await app.start([]);
  await app.button("新对话").appears();
  const looks = () => {
    const { dataset, style, lang } = document.documentElement;
    return [dataset.theme, style.fontSize, lang, innerWidth];
  };
  await app.button("Take your time").appears();
  expect(await app.evaluate(looks)).toEqual(["dark", "110%", "zh", 1000]);
  await app.press("Control+,");
  await app.screenshots("settings-chinese");
});

test("a dropped folder opens a chat, and a dropped file is attached", async () => {
  const machine = await newMachine();
  const folder = machine.folder("Trip 照片", { "list #1.txt": "Passport" });
  const source = machine.path("drag-source");
  const compile = 'gcc -o "$0" "$1" $(pkg-config --cflags --libs gtk+-3.0)';
  const [app] = await Promise.all([
    machine.launch(),
    machine.run("sh", "-c", compile, source, `${frontend}/e2e/drag-source.c`),
  ]);

  // X gives no sign that the window under the pointer is ready for the drop, so one that it missed is made again.
  const dropUntil = (path: string, arrived: () => Promise<number>) =>
    until(`${path} to be dropped`, async () => {
      if (await arrived()) return true;
      const dragged = machine.start(source, path);
      await dragged.firstLine();
      const moves = [60, 400, 790, 800].flatMap((at) => ["mousemove", `${at}`, `${at / 2}`, "sleep", "0.2"]);
      await machine.run("xdotool", "mousemove", "30", "30", "mousedown", "1", ...moves, "mouseup", "1", "sleep", "1");
      await dragged.end();
    });

  await app.button("Choose a folder").appears();
  await dropUntil(folder, () => app.message.count());
  await app.role("main").shows("Trip 照片");
  await dropUntil(`${folder}/list #1.txt`, () => app.button(/list #1\.txt/).count());
  expect(await app.evaluate(() => location.protocol)).toBe("wails:");
});

test("a notification opens the chat that needs the user", async () => {
  const machine = await newMachine();
  machine.start("dunst", "-config", "/dev/null");
  const shown = () => machine.run("dunstctl", "count", "displayed");
  await until("the notification service", shown);
  const app = await machine.launch(machine.folder("Letters"));
  await app.send("Post the letter", { ...unsandboxed("true"), hold: "away" });
  await app.chat("Post the letter").appears();
  await app.press("Control+n");
  await app.conversation.text("Post the letter").disappears();
  await machine.model.release("away");

  await app.sidebar.button("Needs you").appears();
  await expect.poll(shown).toBe("1");
  await machine.run("dunstctl", "action");
  await app.sandboxDialog.appears();
  await app.window.css("[role=log]").shows("Post the letter");
});

test("turns the DMA-BUF renderer off, unless the user has chosen", async () => {
  const machine = await newMachine();
  const name = "WEBKIT_DISABLE_DMABUF_RENDERER";
  const app = await machine.launch();
  const inWebProcess = () => {
    const web = app.children().find(({ command }) => command.includes("WebKitWebProcess"));
    return readFileSync(`/proc/${web?.pid}/environ`, "utf8").split("\0");
  };
  await app.sidebar.appears();
  expect(inWebProcess()).toContain(`${name}=1`);

  machine.env[name] = "0";
  await app.restart();
  await app.sidebar.appears();
  expect(inWebProcess()).toContain(`${name}=0`);
});

test("says in a native dialog why it cannot start, and leaves the cause as it is", async () => {
  const machine = await newMachine();
  const unreadable = `${machine.dataDir}/settings/account.json`;
  machine.write(`${unreadable}/a folder in its place`, "kept");
  const app = machine.start(built("deskhand"));
  await machine.dismissFailure(app);
  expect(app.output).toContain(unreadable);
  expect(await app.exited).toBe(1);
  expect(machine.read(`${unreadable}/a folder in its place`)).toBe("kept");
});
