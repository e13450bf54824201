import { useTranslation } from "react-i18next";
import { GapList } from "@/undo/GapList";
import { CardBody, CardButtons } from "./CardParts";
import { GuardedButton } from "./GuardedButton";
import { type RequestProps, useAnswer } from "./useAnswer";

/** The body and buttons of an approval of kind uncovered. */
export function UncoveredCard(props: RequestProps) {
  const { t } = useTranslation("undo");
  const { armed, answer } = useAnswer(props);
  const { subject, uncovered: { files = [], total = 0 } = {} } = props.request;
  const only = total === 1 ? files[0]?.path : undefined;
  return (
    <>
      <CardBody>
        <p className="text-ink-soft wrap-anywhere">
          {only
            ? t("uncovered.title", { name: only === "." ? subject : only })
            : t("uncovered.titleMany", { count: total, name: subject })}{" "}
          {t("uncovered.hint")}
        </p>
        <div className="rounded-lg border bg-sunken px-3 py-2">
          <GapList gaps={files} total={total} />
        </div>
      </CardBody>
      <CardButtons>
        <GuardedButton armed={armed} onPress={() => answer({ choice: "allow" })}>
          {t("uncovered.goOn")}
        </GuardedButton>
        <GuardedButton variant="primary" armed={armed} onPress={() => answer({ choice: "askEach" })}>
          {t("uncovered.askEach")}
        </GuardedButton>
      </CardButtons>
    </>
  );
}
