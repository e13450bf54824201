import { cleanup, fireEvent, render, screen } from "@testing-library/react";
import fc from "fast-check";
import { afterEach, expect, test, vi } from "vitest";
import "@/i18n";
import { AnsiText } from "./AnsiText";
import { DiffView } from "./DiffView";
import { StringListEditor } from "./StringListEditor";
import { wordChanges } from "./wordChanges";

afterEach(cleanup);

test("the Enter that confirms a composition submits nothing", () => {
  const onChange = vi.fn();
  render(<StringListEditor label="Sites" values={["a"]} onChange={onChange} />);
  const box = screen.getByRole("textbox", { name: "Sites" });
  fireEvent.change(box, { target: { value: " 税务 " } });
  fireEvent.keyDown(box, { key: "Enter", keyCode: 229, isComposing: false });
  expect(onChange).not.toHaveBeenCalled();
  fireEvent.keyDown(box, { key: "Enter", keyCode: 13 });
  expect(onChange).toHaveBeenCalledWith(["a", "税务"]);
});

test("terminal output keeps its colours and loses its control codes", () => {
  const { container } = render(<AnsiText text={"10%\r100%\r\n\u001b[1;31m<b>failed\u001b[0m\u001b[K"} />);
  expect(container.textContent).toBe("100%\n<b>failed");
  expect(screen.getByText("<b>failed").className).toBe("text-hue-red font-bold");
});

test("a diff numbers its lines and marks the words that changed", () => {
  const lines = [" rent,900", "-food,120,cash", "-gone", "+food,135,cash", " end", "+gone for good"];
  const { container } = render(
    <DiffView diff={{ added: 2, removed: 2, hunks: [{ oldStart: 7, newStart: 7, lines }] }} />,
  );
  const texts = (selector: string) => [...container.querySelectorAll(selector)].map((node) => node.textContent);
  expect(texts(".bg-removed-word, .bg-added-word")).toEqual(["120", "135"]);
  expect(texts(".w-11")).toEqual(["7", "8", "9", "8", "9", "10"]);
});

test("swapping the marked words turns one line into the other", () => {
  const line = fc.array(fc.constantFrom("a", "bc", " ", ",", "税", "😀")).map((pieces) => pieces.join(""));
  const property = fc.property(line, line, (before, after) => {
    const [from, to] = wordChanges(before, after) ?? [
      [0, before.length],
      [0, after.length],
    ];
    expect(before.slice(0, from[0]) + after.slice(...to) + before.slice(from[1])).toBe(after);
  });
  fc.assert(property, { seed: 1 });
});
