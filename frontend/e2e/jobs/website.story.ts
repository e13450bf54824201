import * as fs from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { bash, type Machine, newMachine, serve, unsandboxed, write } from "../driver";
import { countClicks } from "./kit";

/** Serves one npm package, a style sheet, and returns the server's address. */
async function packageServer(machine: Machine) {
  const source = machine.folder("../registry", {
    "package/package.json": JSON.stringify({ name: "tidy-styles", version: "1.0.0" }),
    "package/tidy.css": "body { font-family: sans-serif }",
  });
  await machine.run("tar", "-C", source, "-czf", join(source, "styles.tgz"), "package");
  return serve((_, response) => response.end(fs.readFileSync(join(source, "styles.tgz"))));
}

const page = `<!doctype html>
<title>Corner Bakery</title>
<link rel="stylesheet" href="tidy.css">
<h1>Corner Bakery</h1>
<p>Fresh bread from seven, Tuesday to Sunday.</p>
`;

test("builds a web site that needs a package and one command outside the sandbox", async () => {
  const machine = await newMachine();
  const [folder, desktop] = [machine.folder("Bakery"), machine.folder("Desktop")];
  const [registry, opened] = [await packageServer(machine), machine.standInForBrowser()];
  const app = await machine.launch();
  const clicks = await countClicks(app);

  // The sandbox's proxy is the only way to this computer's own addresses, and NO_PROXY would skip it.
  const npm = `NO_PROXY= no_proxy= npm --registry ${registry} --no-audit --no-update-notifier`;
  await app.pick(app.button("Choose a folder"), folder);
  await app.send(
    "Make a web site for my bakery, and put a copy on my desktop",
    {
      ...write(join(folder, "package.json"), "{}\n"),
      text: "I'll start with a ready-made style, so that it looks good on phones too.",
    },
    bash(`${npm} install ${registry}/styles.tgz`, "Download the style"),
    write(join(folder, "site/index.html"), page),
    bash("cp node_modules/tidy-styles/tidy.css site", "Add the style to the site"),
    {
      ...unsandboxed('cp -r site ~/Desktop/"Bakery site"', "Put a copy of the site on your desktop"),
      text: "The site is ready. Your desktop is outside this folder, so I need your permission to copy it there.",
    },
    {
      text: `Your site is ready: open \`site/index.html\` to see it. A copy is on your desktop, in **Bakery site**.

It has the bakery's name and opening hours so far. Tell me your address and what you bake, and I'll add those.`,
    },
  );
  await app.approval.shows("Connect to 127.0.0.1?");
  await app.screenshots("website-connect");
  await app.approval.button("Allow for this chat").click();
  await app.sandboxDialog.shows(/Creates or changes.*Desktop › Bakery site/s);
  await app.screenshots("website-outside");
  expect(fs.readdirSync(desktop)).toEqual([]);
  await app.sandboxDialog.button("Allow once").click();
  await app.answered("Your site is ready");
  expect(fs.readdirSync(join(desktop, "Bakery site"))).toEqual(["index.html", "tidy.css"]);
  await app.screenshots("website-done");

  await app.conversation.role("link", "site/index.html").click();
  await app.button("Open in your browser").click();
  await expect.poll(() => opened().at(-1)).toContain(join(folder, "site/index.html"));
  await app.screenshots("website-open");
  expect(await clicks()).toBeLessThanOrEqual(6);
  expect(app.pageErrors()).toEqual([]);
});
