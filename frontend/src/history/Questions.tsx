import { Trash2 } from "lucide-react";
import { type SubmitEvent, useId, useState } from "react";
import { useTranslation } from "react-i18next";
import type { Chat } from "@/bridge/generated/history";
import { Button, Confirm, Dialog, deferred, ErrorNotice, Input, Notice } from "@/ui";
import { remove, rename, titleOf, useQuestion } from "./commands";

const SaveAsSkill = deferred(async () => (await import("@/extensions/SaveAsSkill")).SaveAsSkill, null);

function close() {
  useQuestion.setState({}, true);
}

function RenameDialog({ chat }: { chat: Chat }) {
  const { t } = useTranslation("history");
  const formId = useId();
  const [name, setName] = useState(chat.title);
  const [error, setError] = useState<unknown>();

  function submit(event: SubmitEvent) {
    event.preventDefault();
    rename(chat, name).then(close, setError);
  }

  const footer = (
    <>
      <Button onClick={close}>{t("ui:cancel")}</Button>
      <Button type="submit" form={formId} variant="primary" disabled={!name.trim()}>
        {t("rename.confirm")}
      </Button>
    </>
  );
  return (
    <Dialog size="sm" title={t("rename.title")} footer={footer} onClose={close}>
      <form id={formId} onSubmit={submit}>
        <Input aria-label={t("rename.name")} value={name} onChange={(event) => setName(event.target.value)} />
      </form>
      <ErrorNotice error={error} />
    </Dialog>
  );
}

function DeleteDialog({ chats }: { chats: readonly Chat[] }) {
  const { t } = useTranslation("history");
  const [first] = chats;
  const count = chats.length;
  return (
    <Confirm
      danger
      icon={Trash2}
      title={t("delete.title", { count })}
      description={t("delete.description", { count, title: first && titleOf(first) })}
      confirmLabel={t("ui:delete")}
      onConfirm={() => remove(chats)}
      onClose={close}
    >
      {chats.some((chat) => chat.imported) && <Notice>{t("delete.terminal", { count })}</Notice>}
    </Confirm>
  );
}

/** The dialogs that a chat's commands open. */
export function Questions() {
  const { renaming, deleting, savingAsSkill } = useQuestion();
  if (savingAsSkill) return <SaveAsSkill chatId={savingAsSkill.id} onClose={close} />;
  if (renaming) return <RenameDialog chat={renaming} />;
  return deleting ? <DeleteDialog chats={deleting} /> : null;
}
