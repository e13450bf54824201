import fc from "fast-check";
import { expect, test } from "vitest";
import { answerOf, faultOf, questionsOf } from "./schema";

const questions = questionsOf(
  JSON.stringify({
    required: ["size"],
    properties: {
      size: { type: "string", oneOf: [{ const: "s", title: "Small" }] },
      count: { type: "integer", default: 0 },
      gift: { type: "boolean" },
      note: { type: "string" },
      at: { type: "string", format: "date-time", default: "2026-03-01T09:30:00Z" },
      sides: { type: "array", maxItems: 1, items: { enum: ["rice", "salad"] }, default: ["rice", "salad"] },
    },
  }),
);

test("answers have their schema's types, and optional blanks are left out", () => {
  const values = questions.map(({ name, initial }) => (name === "size" ? "s" : initial));
  expect(JSON.parse(answerOf(questions, values))).toEqual({
    size: "s",
    count: 0,
    gift: false,
    at: "2026-03-01T09:30:00.000Z",
    sides: ["rice", "salad"],
  });
});

test("a missing choice and too many choices are faults", () => {
  expect(questions.map((question) => faultOf(question, question.initial)).filter(Boolean)).toEqual([
    "required",
    "atMost",
  ]);
});

test("any schema gives one question for each property", () => {
  const keys = fc.constantFrom("type", "enum", "oneOf", "items", "default", "format", "title", "minimum");
  const values = fc.oneof(fc.jsonValue({ maxDepth: 2 }), fc.constantFrom("array", "date-time", "integer"));
  fc.assert(
    fc.property(fc.array(fc.dictionary(keys, values)), (properties) => {
      expect(questionsOf(JSON.stringify({ properties: { ...properties } }))).toHaveLength(properties.length);
    }),
    { seed: 8 },
  );
});
