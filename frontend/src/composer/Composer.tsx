import { FolderPlus, Paperclip, Plus } from "lucide-react";
import { useEffect, useState } from "react";
import { useTranslation } from "react-i18next";
import { CredentialLabel } from "@/account/CredentialLabel";
import { ModePicker } from "@/approvals/ModePicker";
import { Shell } from "@/bridge";
import type { Delivery } from "@/bridge/generated/chat";
import type { Model } from "@/bridge/generated/claude";
import { useChat } from "@/chat";
import { useAction } from "@/state/actions";
import { draftOf, focusComposer, isBlank, loadDraft, saveDraft, sendDraft } from "@/state/draft";
import { RunningTasks } from "@/tasks/RunningTasks";
import { AfterPaint, Button, ErrorNotice, IconButton, inOrder, Menu, MenuItem } from "@/ui";
import { AddedFolders, Attachments } from "./Attachments";
import { ContextMeter } from "./ContextMeter";
import { MessageBox } from "./MessageBox";
import { ModelPicker } from "./ModelPicker";
import { Outbox } from "./Outbox";
import { SendButtons } from "./SendButtons";
import { Suggestions } from "./Suggestions";
import { changeSetup, useCatalog } from "./setup";
import { useAttaching } from "./useAttaching";

const errorsShown = 3;

function Pickers({ chatId, models }: { chatId: string; models: Model[] }) {
  return (
    <>
      <ModePicker chatId={chatId} onChange={(mode) => changeSetup(chatId, () => ({ mode }))} />
      <span className="flex-1" />
      <ModelPicker chatId={chatId} models={models} />
    </>
  );
}

function Footer({ chatId }: { chatId: string }) {
  return (
    <div className="flex h-5 items-center gap-3 whitespace-nowrap px-2 short:cramped:hidden">
      <AfterPaint>
        <div className="min-w-0 flex-1">
          <CredentialLabel chatId={chatId} />
        </div>
        <RunningTasks chatId={chatId} />
        <ContextMeter chatId={chatId} />
      </AfterPaint>
    </div>
  );
}

/** Suggestions, queued messages and the message box, below the conversation. */
export function Composer({ chatId }: { chatId: string }) {
  const { t } = useTranslation("composer");
  const folder = useChat(chatId, (state) => state.folder);
  const catalog = useCatalog(chatId);
  const [errors, setErrors] = useState<unknown[]>([]);
  const report = (error: unknown) => setErrors((earlier) => [...earlier, error].slice(-errorsShown));
  const { pending, pick, paste } = useAttaching(chatId, report);
  const attaching = pending.length > 0;

  useEffect(() => {
    loadDraft(chatId, folder).catch((error: unknown) => setErrors([error]));
    return () => saveDraft(chatId);
  }, [chatId, folder]);

  function send(delivery: Delivery) {
    if (attaching || isBlank(draftOf(chatId))) return;
    if (errors.length > 0) setErrors([]);
    sendDraft(chatId, delivery).catch(report);
    focusComposer();
  }

  const addFolder = () =>
    Shell.PickFolder(t("addFolder")).then((added) => {
      if (added && added !== folder)
        changeSetup(chatId, ({ folders }) => ({ folders: [...new Set([...folders, added])] }));
    }, report);

  useAction({ id: "composer.attach", label: "composer:attach", icon: Paperclip, shortcut: "mod+u", run: pick });
  useAction({ id: "composer.addFolder", label: "composer:addFolder", icon: FolderPlus, run: addFolder });

  return (
    <div className="flex flex-col gap-2">
      <Suggestions chatId={chatId} />
      <Outbox chatId={chatId} />
      {inOrder(errors, (error, position) => (
        <ErrorNotice
          key={position}
          error={error}
          actions={
            <Button size="sm" variant="ghost" onClick={() => setErrors(errors.filter((other) => other !== error))}>
              {t("ui:dismiss")}
            </Button>
          }
        />
      ))}
      <div className="relative rounded-2xl border border-line-strong bg-surface shadow-card has-[textarea:focus]:border-accent/50">
        <Attachments chatId={chatId} pending={pending} />
        <MessageBox chatId={chatId} catalog={catalog} onSend={send} onPaste={paste} />
        <div className="@container flex min-h-12 items-center gap-1 p-2">
          <AfterPaint>
            <Menu side="top" trigger={<IconButton size="sm" icon={Plus} label={t("add")} />}>
              <MenuItem icon={Paperclip} description={t("attachHint")} onSelect={pick}>
                {t("attach")}
              </MenuItem>
              <MenuItem icon={FolderPlus} description={t("addFolderHint")} onSelect={addFolder}>
                {t("addFolder")}
              </MenuItem>
            </Menu>
            <Pickers chatId={chatId} models={catalog.models} />
            <SendButtons chatId={chatId} attaching={attaching} onSend={send} />
          </AfterPaint>
        </div>
        <AddedFolders chatId={chatId} />
      </div>
      <Footer chatId={chatId} />
    </div>
  );
}
