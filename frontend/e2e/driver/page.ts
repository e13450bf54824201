// The functions here are sent to the page as text, so they may use nothing from outside themselves.

/** One step from a set of elements to the next. Patterns are a RegExp's source and flags. */
export type Query =
  | { role: string; name?: Pattern }
  | { label: Pattern }
  | { text: Pattern }
  | { having: Pattern }
  | { css: string }
  | { index: number };

export type Pattern = [source: string, flags: string];

declare const TestingLibraryDom: typeof import("@testing-library/dom");

export function findAll(queries: Query[]) {
  const dom = TestingLibraryDom;
  const regExp = (pattern: Pattern) => new RegExp(...pattern);
  let found = [document.body];
  for (const query of queries) {
    if ("index" in query) found = found.slice(query.index).slice(0, 1);
    else if ("having" in query) found = found.filter((element) => regExp(query.having).test(element.innerText));
    else {
      const inside = found.flatMap((root) => {
        if ("role" in query) return dom.queryAllByRole(root, query.role, { name: query.name && regExp(query.name) });
        if ("label" in query) return dom.queryAllByLabelText(root, regExp(query.label));
        if ("text" in query) return dom.queryAllByText(root, regExp(query.text));
        return [...root.querySelectorAll<HTMLElement>(query.css)];
      });
      found = [...new Set(inside)];
    }
  }
  return found;
}

/** Returns the element once a user could act on it: enabled, in view and at rest. */
export async function whenReady(element: HTMLElement) {
  if (element.closest(":disabled, [aria-disabled=true], [inert]")) throw new Error("it is disabled");
  element.scrollIntoView({ block: "nearest", behavior: "instant" });
  const place = () => JSON.stringify(element.getBoundingClientRect());
  const before = place();
  await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
  if (place() !== before) throw new Error("it is moving");
  return element;
}

/** Resolves once fonts have loaded, finite animations have ended and a frame is drawn. */
export async function settle() {
  const frame = () => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
  await frame();
  await document.fonts.ready;
  const brief = document.getAnimations().filter((each) => Number(each.effect?.getComputedTiming().endTime) < 2000);
  await Promise.allSettled(brief.map((each) => each.finished));
  await frame();
}

/** Lists what a story could look for: each element with a role, and its name. */
export function outline() {
  const lines: string[] = [];
  for (const role of Object.keys(TestingLibraryDom.getRoles(document.body))) {
    if (role === "generic") continue;
    const names = new Set<string>();
    TestingLibraryDom.queryAllByRole(document.body, role, { name: (name) => !names.add(name.slice(0, 60)) });
    lines.push(`${role}: ${JSON.stringify([...names].slice(0, 40))}`);
  }
  return `${lines.join("\n")}\n\n${document.body.innerText.slice(-3000)}`;
}
