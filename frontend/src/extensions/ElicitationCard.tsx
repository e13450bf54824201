import { ExternalLink } from "lucide-react";
import { type SubmitEvent, useMemo, useState } from "react";
import { useTranslation } from "react-i18next";
import { Shell } from "@/bridge";
import type { Answer, Request } from "@/bridge/generated/approval";
import { hostOf } from "@/i18n";
import { Button, Code, ErrorNotice } from "@/ui";
import { QuestionField } from "./elicitation/QuestionField";
import { answerOf, faultOf, questionsOf } from "./elicitation/schema";

interface ElicitationCardProps {
  request: Request;
  /** Whether an answer would be taken now. */
  armed: boolean;
  answer: (answer: Answer) => void;
}

/** An MCP server's question: a form built from its schema, or a page to visit. */
export function ElicitationCard({ request, armed, answer }: ElicitationCardProps) {
  const { t } = useTranslation("extensions");
  const { message, url, schema } = request.elicitation ?? {};
  const questions = useMemo(() => questionsOf(schema), [schema]);
  const [values, setValues] = useState(() => questions.map((question) => question.initial));
  const [tried, setTried] = useState(false);
  const [error, setError] = useState<unknown>();
  const faults = questions.map((question, i) => faultOf(question, values[i] ?? ""));

  function submit(event: SubmitEvent) {
    event.preventDefault();
    if (!armed) return;
    setTried(true);
    if (url) Shell.OpenLink(url).then(() => answer({ choice: "allow" }), setError);
    else if (!faults.some(Boolean)) answer({ choice: "allow", form: answerOf(questions, values) });
  }

  return (
    <form onSubmit={submit} className="flex min-h-0 flex-col gap-3">
      <p className="whitespace-pre-wrap wrap-anywhere">{message}</p>
      {url && <Code>{url}</Code>}
      {questions.length > 0 && (
        <div className="-m-1 flex max-h-[30vh] short:max-h-none flex-col gap-3 overflow-y-auto p-1">
          {questions.map((question, i) => (
            <QuestionField
              key={question.name}
              question={question}
              value={values[i] ?? ""}
              error={
                tried && faults[i] ? t(`elicitation.${faults[i]}`, { min: question.min, max: question.max }) : undefined
              }
              onChange={(value) => setValues(values.map((other, j) => (j === i ? value : other)))}
            />
          ))}
        </div>
      )}
      <ErrorNotice error={error} />
      <div className="flex flex-wrap items-center justify-end gap-2">
        <p className="min-w-24 flex-1 text-ink-faint text-xs">
          {t(url ? "elicitation.linkHint" : "elicitation.formHint", {
            server: request.subject,
            host: hostOf(url ?? ""),
          })}
        </p>
        <Button aria-disabled={!armed} onClick={() => answer({ choice: "deny" })}>
          {t("elicitation.decline")}
        </Button>
        <Button aria-disabled={!armed} type="submit" variant="primary" icon={url ? ExternalLink : undefined}>
          {t(url ? "elicitation.open" : "elicitation.submit")}
        </Button>
      </div>
    </form>
  );
}
