import { list, number, parse, record, text } from "../json";

export type Value = string | boolean | string[];

/** One question of an elicitation form. */
export interface Question {
  name: string;
  label: string;
  hint?: string;
  required: boolean;
  kind: "text" | "email" | "url" | "date" | "datetime-local" | "number" | "integer" | "boolean" | "one" | "many";
  options: { value: string; label: string }[];
  /** Bounds on the number, the text's length or the count of choices. */
  min?: number;
  max?: number;
  initial: Value;
}

const formats = new Map<unknown, Question["kind"]>([
  ["email", "email"],
  ["uri", "url"],
  ["date", "date"],
  ["date-time", "datetime-local"],
]);

function word(value: unknown): string {
  return text(value) ?? String(number(value) ?? "");
}

function optionsOf(schema: Record<string, unknown>): Question["options"] {
  const titles = list(schema.enumNames);
  return [
    ...list(schema.enum)
      .map(word)
      .map((value, i) => ({ value, label: text(titles[i]) ?? value })),
    ...list(schema.oneOf ?? schema.anyOf)
      .map(record)
      .map((choice) => ({ value: word(choice.const), label: text(choice.title) ?? word(choice.const) })),
  ];
}

function kindOf(schema: Record<string, unknown>): Question["kind"] {
  if (schema.type === "boolean" || schema.type === "number" || schema.type === "integer") return schema.type;
  if (schema.type === "array") return "many";
  return optionsOf(schema).length > 0 ? "one" : (formats.get(schema.format) ?? "text");
}

function initialOf(kind: Question["kind"], preset: unknown): Value {
  if (kind === "boolean") return preset === true;
  if (kind === "many") return list(preset).map(word);
  if (kind !== "datetime-local") return word(preset);
  const time = new Date(text(preset) ?? Number.NaN);
  const local = new Date(time.getTime() - time.getTimezoneOffset() * 60_000);
  return Number.isNaN(local.getTime()) ? "" : local.toISOString().slice(0, 16);
}

/** Lists the questions of a schema in the flat form that MCP allows. */
export function questionsOf(json: string | undefined): Question[] {
  const form = record(parse(json));
  return Object.entries(record(form.properties)).map(([name, property]) => {
    const schema = record(property);
    const kind = kindOf(schema);
    return {
      name,
      kind,
      label: text(schema.title) ?? name,
      hint: text(schema.description),
      required: list(form.required).includes(name),
      options: optionsOf(kind === "many" ? record(schema.items) : schema),
      min: number(schema.minimum ?? schema.minLength ?? schema.minItems),
      max: number(schema.maximum ?? schema.maxLength ?? schema.maxItems),
      initial: initialOf(kind, schema.default),
    };
  });
}

function isBlank(value: Value): boolean {
  return typeof value !== "boolean" && value.length === 0;
}

/** Says what is wrong with a choice. The browser checks the other kinds. */
export function faultOf(question: Question, value: Value): "required" | "atLeast" | "atMost" | undefined {
  if (isBlank(value)) return question.required && !(question.kind === "many" && !question.min) ? "required" : undefined;
  if (!Array.isArray(value)) return undefined;
  if (value.length < (question.min ?? 0)) return "atLeast";
  return value.length > (question.max ?? value.length) ? "atMost" : undefined;
}

/** The answer as JSON, each value of its schema's type. Optional blanks are left out. */
export function answerOf(questions: Question[], values: readonly Value[]): string {
  const entries = questions.flatMap(({ name, kind, required }, i): [string, unknown][] => {
    const value = values[i] ?? "";
    if (isBlank(value) && !required) return [];
    if (kind === "number" || kind === "integer") return [[name, Number(value)]];
    return [[name, kind === "datetime-local" ? new Date(String(value)).toISOString() : value]];
  });
  return JSON.stringify(Object.fromEntries(entries));
}
