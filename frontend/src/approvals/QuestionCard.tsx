import { useState } from "react";
import { useTranslation } from "react-i18next";
import type { Question } from "@/bridge/generated/approval";
import { Markdown } from "@/markdown";
import { Checkbox, Input, inOrder, isEnter, RadioGroup } from "@/ui";
import { CardBody, CardButtons } from "./CardParts";
import { GuardedButton } from "./GuardedButton";
import { type RequestProps, useAnswer } from "./useAnswer";

interface Reply {
  picked: string[];
  typed: string;
}

const noReply: Reply = { picked: [], typed: "" };

function textOf({ picked, typed }: Reply): string {
  return [...picked, typed.trim()].filter(Boolean).join(", ");
}

/** The model's questions, each with its suggestions and room for the user's own words. */
export function QuestionCard(props: RequestProps) {
  const { t } = useTranslation("approvals");
  const { armed, answer } = useAnswer(props);
  const questions = props.request.questions ?? [];
  const [replies, setReplies] = useState(() => questions.map(() => noReply));
  const complete = replies.every(textOf);

  function send() {
    const answers = Object.fromEntries(questions.map(({ question }, i) => [question, textOf(replies[i] ?? noReply)]));
    if (complete) answer({ choice: "allow", answers });
  }

  return (
    <>
      <CardBody>
        {inOrder(questions, (question, i) => (
          <QuestionField
            question={question}
            reply={replies[i] ?? noReply}
            onChange={(reply) => setReplies(replies.map((other, at) => (at === i ? reply : other)))}
            onSubmit={send}
          />
        ))}
      </CardBody>
      <CardButtons>
        <GuardedButton armed={armed} onPress={() => answer({ choice: "deny" })}>
          {t("question.skip")}
        </GuardedButton>
        <GuardedButton armed={armed} variant="primary" disabled={!complete} onPress={send}>
          {t("question.send")}
        </GuardedButton>
      </CardButtons>
    </>
  );
}

interface QuestionFieldProps {
  question: Question;
  reply: Reply;
  onChange: (reply: Reply) => void;
  onSubmit: () => void;
}

function QuestionField({
  question: { question, options, multiSelect },
  reply,
  onChange,
  onSubmit,
}: QuestionFieldProps) {
  const { t } = useTranslation("approvals");
  const preview = options.find((option) => option.label === reply.picked.at(-1))?.preview;
  function toggle(label: string, checked: boolean) {
    onChange({
      ...reply,
      picked: checked ? [...reply.picked, label] : reply.picked.filter((other) => other !== label),
    });
  }
  return (
    <fieldset className="flex min-w-0 flex-col gap-2 not-first:mt-2">
      <legend className="mb-2 font-medium text-base wrap-anywhere">{question}</legend>
      {multiSelect ? (
        inOrder(options, ({ label, description }) => (
          <Checkbox
            label={label}
            description={description}
            checked={reply.picked.includes(label)}
            onChange={(checked) => toggle(label, checked)}
          />
        ))
      ) : (
        <RadioGroup
          label={question}
          value={reply.picked[0]}
          options={options.map(({ label, description }) => ({ value: label, label, description }))}
          onChange={(label) => onChange({ picked: [label], typed: "" })}
        />
      )}
      {preview && (
        <div className="rounded-xl border px-4 py-3">
          <Markdown text={preview} />
        </div>
      )}
      <Input
        aria-label={t("question.own")}
        placeholder={t("question.own")}
        value={reply.typed}
        onChange={(event) => onChange({ picked: multiSelect ? reply.picked : [], typed: event.target.value })}
        onKeyDown={(event) => isEnter(event) && onSubmit()}
      />
    </fieldset>
  );
}
