import { expect, test } from "vitest";
import { agentChoices, commandChoices, complete, fileChoices, triggerAt } from "./completion";

test.each([
  ["/", "/", ""],
  ["/comp", "/", "comp"],
  ["see @bud", "@", "bud"],
  ['see @"old ta', "@", "old ta"],
  ["看看@发票", "@", "发票"],
])("%s is being completed", (text, sign, query) => {
  expect(triggerAt(text, text.length)).toMatchObject({ sign, query });
});

test.each(["a /b", "/tmp/a", "/compact now", "me@example.org", "@a b", '@"a b" '])("%s is not", (text) => {
  expect(triggerAt(text, text.length)).toBeUndefined();
});

test.each([
  ["", []],
  ["gen", ["general-purpose"]],
  ["agent", ["Plan", "general-purpose"]],
  ["helper›pl", ["Plan"]],
  ["agent-pl", ["Plan"]],
])("@%s offers the agents %j", (query, names) => {
  const agents = ["Plan", "general-purpose"].map((name) => ({ name, description: "" }));
  expect(agentChoices(agents, query).map(({ label }) => label)).toEqual(names);
});

test("a choice replaces only its trigger, quoted and set apart as the engine needs", () => {
  const [choice] = fileChoices([{ path: "2026/old tax.pdf" }]);
  const trigger = triggerAt("看看@ol 好吗", 5);
  expect(choice && trigger && complete("看看@ol 好吗", trigger, choice.insert)).toEqual({
    text: '看看 @"2026/old tax.pdf" 好吗',
    caret: 23,
  });
});

test("an exact alias comes before a longer name", () => {
  const commands = [
    { name: "newsletter", description: "", argumentHint: "" },
    { name: "clear", description: "", argumentHint: "[name]", aliases: ["new"] },
  ];
  expect(commandChoices(commands, "new").map(({ label, hint }) => [label, hint])).toEqual([
    ["/clear", "(/new) [name]"],
    ["/newsletter", ""],
  ]);
});
