import { expect, test } from "vitest";
import { bash, newMachine, say } from "./driver";

test("text from the user, the model and a command stays text, and links open in the browser", async () => {
  const machine = await newMachine();
  const opened = machine.standInForBrowser();
  // The scripted model records every request, so it also notices one for a picture.
  const remote = `${machine.model.url}/remote`;
  const markup = `<img src="${remote}/tag.png" onerror="window.ran = true"><script>window.ran = true</script>`;
  const app = await machine.launch(machine.folder("Pages", { "page.html": markup }));

  await app.send(
    `<b>Read</b> this ${markup}`,
    bash("cat page.html", markup),
    say(
      [
        `Raw: ${markup}`,
        `![picture](${remote}/markdown.png)`,
        `[script](javascript:window.ran=true) and [the manual](${remote}/manual)`,
        "| Month | Spent |\n| --- | --- |\n| May | 12 |",
        "```js\nconst total = 12;\n```",
        "That is all.",
      ].join("\n\n"),
    ),
  );
  await app.answered("That is all.");
  await app.conversation.shows("<b>Read</b> this");
  await app.conversation.role("cell", "May").appears();
  await app.screenshots("text");
  expect(await app.conversation.css("script, b, img[src^=http], a[href^=javascript]").count()).toBe(0);

  await app.conversation.role("link", /the manual/).click();
  await expect.poll(opened).toEqual([`${remote}/manual`]);

  // Were markup ever to get into the page, its content security policy would still hold.
  await app.evaluate((html) => {
    const holder = document.createElement("div");
    holder.innerHTML = html;
    return new Promise((done) => holder.querySelector("img")?.addEventListener("error", () => done(null)));
  }, markup);
  expect(await app.evaluate(() => ["ran" in window, location.protocol])).toEqual([false, "wails:"]);
  expect((await machine.model.requests()).filter(({ path }) => path.startsWith("/remote"))).toEqual([]);
});
