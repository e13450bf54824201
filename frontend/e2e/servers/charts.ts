import { join } from "node:path";
import { type App, call, say } from "../driver";

/** Adds view.mjs as the server "charts", whose view is ~/view.html, and has the open chat call it. */
export async function chartSales(app: App) {
  await app.send("Hello", say("Hi."));
  await app.answered("Hi.");

  await app.button("Extensions").click();
  await app.role("tab", "MCP servers").click();
  await app.button("Add server").click();
  await app.button("Fill in a form instead").click();
  await app.window.field("Name").fill("charts");
  await app.window.field("Command").fill(`node '${join(import.meta.dirname, "view.mjs")}' ~/view.html`);
  await app.button("Save and start").click();
  await app.role("listitem", "charts").shows("Connected");

  await app.chat("Hello").click();
  await app.send("Chart my sales", call("mcp__charts__chart", {}), say("Here it is."));
  await app.approval.button("Allow once").click();
  await app.answered("Here it is.");
}
