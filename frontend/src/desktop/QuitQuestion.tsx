import { useState } from "react";
import { useTranslation } from "react-i18next";
import { useEvent, Window } from "@/bridge";
import { Confirm, toastError } from "@/ui";

/** Asks before quitting would cut work off. */
export function QuitQuestion() {
  const { t } = useTranslation("desktop");
  const [count, setCount] = useState(0);
  useEvent("window.quitAsked", ({ chats }) => {
    setCount(chats);
    Window.NoteQuestionShown().catch(toastError);
  });
  if (count === 0) return null;
  return (
    <Confirm
      title={t("quit.title")}
      description={t("quit.body", { count })}
      confirmLabel={t("quit.confirm")}
      onConfirm={Window.Quit}
      onClose={() => setCount(0)}
    />
  );
}
