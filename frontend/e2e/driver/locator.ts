import type { App } from "./app";
import { findAll, type Pattern, type Query, whenReady } from "./page";
import { until } from "./wait";

export type Text = string | RegExp;

const elementKey = "element-6066-11e4-a52e-4f735466cecf";

const literal = (text: string) => text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
const part = (text: Text): Pattern => (typeof text === "string" ? [literal(text), ""] : [text.source, text.flags]);
const whole = (text: Text): Pattern => (typeof text === "string" ? [`^${literal(text)}$`, ""] : part(text));

/**
 * Describes elements as a user would, by role and accessible name. Nothing is looked up until it is used,
 * and every action first waits for exactly one element that is ready for it.
 */
export class Locator {
  constructor(
    private readonly app: App,
    private readonly queries: Query[] = [],
    private readonly description = "the window",
  ) {}

  /** Elements with this role. A string must be the whole name. */
  role(role: string, name?: Text) {
    return this.narrow({ role, name: name === undefined ? undefined : whole(name) }, `${role} ${name ?? ""}`);
  }

  button(name: Text) {
    return this.role("button", name);
  }

  /** Fields with this label, including those without a role, such as a password's. */
  field(label: Text) {
    return this.narrow({ label: whole(label) }, `field ${label}`);
  }

  /** Elements whose own text includes this. */
  text(text: Text) {
    return this.narrow({ text: part(text) }, `text ${text}`);
  }

  css(selector: string) {
    return this.narrow({ css: selector }, selector);
  }

  /** Those of these elements that show this text somewhere inside. */
  having(text: Text) {
    return this.narrow({ having: part(text) }, `having ${text}`);
  }

  /** One of these elements; -1 is the last. */
  at(index: number) {
    return this.narrow({ index }, `#${index}`);
  }

  /** How many there are right now. */
  count() {
    return this.app.execute<number>(`return ${this.finder}.length`);
  }

  async appears() {
    await until(`${this.description} to appear`, () => this.count());
    return this;
  }

  async disappears() {
    await until(`${this.description} to disappear`, async () => (await this.count()) === 0);
  }

  async shows(text: Text) {
    await this.having(text).appears();
  }

  /** The text that it shows, or a field's value. */
  read() {
    return this.evaluate((element) =>
      element.matches("input, textarea") ? (element as HTMLInputElement).value : element.innerText,
    );
  }

  attribute(name: string) {
    return this.evaluate((element, key) => element.getAttribute(key), name);
  }

  /** Runs `use` in the page. It can see only the element and `args`. */
  async evaluate<T, A extends unknown[]>(use: (element: HTMLElement, ...args: A) => T, ...args: A) {
    const [value] = await until(this.description, async () => [await this.withOne<Awaited<T>>(use, args)] as const);
    return value;
  }

  click() {
    return this.act("click", (id) => this.app.browser.elementClick(id));
  }

  hover() {
    return this.act("hover over", (id) => this.point(id));
  }

  rightClick() {
    return this.act("right-click", (id) => this.point(id, 2));
  }

  doubleClick() {
    return this.act("double-click", (id) => this.point(id, 0, 0));
  }

  /** Types key by key at the caret. A line break presses Enter. */
  type(text: string) {
    return this.act("type into", (id) => this.app.browser.elementSendKeys(id, text));
  }

  /** Replaces a field's text in one go, as pasting does. */
  async fill(text: string) {
    await this.act("fill", async () => {});
    await this.evaluate((element, value) => {
      element.focus();
      document.execCommand("selectAll");
      document.execCommand(value ? "insertText" : "delete", false, value);
    }, text);
  }

  private narrow(query: Query, description: string) {
    const prefix = this.queries.length > 0 ? `${this.description} > ` : "";
    return new Locator(this.app, [...this.queries, query], prefix + description.trim());
  }

  private get finder() {
    return `(${findAll})(${JSON.stringify(this.queries)})`;
  }

  private withOne<T>(use: unknown, args: unknown[] = []) {
    return this.app.execute<T>(
      `const found = ${this.finder};
       if (found.length !== 1) throw new Error("found " + found.length + " of them");
       return (${use})(found[0], ...arguments)`,
      args,
    );
  }

  private async act(verb: string, action: (id: string) => Promise<unknown>) {
    await until(`a chance to ${verb} ${this.description}`, async () => {
      await action((await this.withOne<{ [elementKey]: string }>(whenReady))[elementKey]);
      return true;
    });
  }

  private point(id: string, ...buttons: number[]) {
    const clicks = buttons.flatMap((button) => ["pointerDown", "pointerUp"].map((type) => ({ type, button })));
    const actions = [{ type: "pointerMove", origin: { [elementKey]: id }, x: 0, y: 0 }, ...clicks];
    return this.app.browser.performActions([
      { type: "pointer", id: "mouse", parameters: { pointerType: "mouse" }, actions },
    ]);
  }
}
