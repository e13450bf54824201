import { useState } from "react";
import { useTranslation } from "react-i18next";
import { Markdown } from "@/markdown";
import { Input, isEnter } from "@/ui";
import { CardBody, CardButtons } from "./CardParts";
import { GuardedButton } from "./GuardedButton";
import { type RequestProps, useAnswer } from "./useAnswer";

/** A plan to approve, or to send back with a note. */
export function PlanCard(props: RequestProps) {
  const { t } = useTranslation("approvals");
  const { armed, answer } = useAnswer(props);
  const [note, setNote] = useState("");
  const revise = () => answer({ choice: "deny", note });
  return (
    <>
      <CardBody>
        <div className="rounded-xl border px-4 py-3">
          <Markdown text={props.request.plan || t("plan.inChat")} />
        </div>
      </CardBody>
      <div className="flex gap-2">
        <Input
          aria-label={t("note.label")}
          placeholder={t("plan.placeholder")}
          value={note}
          onChange={(event) => setNote(event.target.value)}
          onKeyDown={(event) => isEnter(event) && note.trim() && revise()}
        />
        <GuardedButton armed={armed} onPress={revise}>
          {t("plan.revise")}
        </GuardedButton>
      </div>
      <CardButtons>
        <GuardedButton armed={armed} onPress={() => answer({ choice: "askEach" })}>
          {t("plan.approveAsk")}
        </GuardedButton>
        <GuardedButton armed={armed} variant="primary" onPress={() => answer({ choice: "allow" })}>
          {t("plan.approve")}
        </GuardedButton>
      </CardButtons>
    </>
  );
}
