import { type ClipboardEvent, useState } from "react";
import { useTranslation } from "react-i18next";
import { Composer, Fault, useEvent } from "@/bridge";
import type { Attachment } from "@/bridge/generated/files";
import { baseName } from "@/i18n";
import { changeDraft, draftOf, focusComposer } from "./draft";

/** Pasted content crosses the bridge as text. Files that are picked or dropped do not. */
const maxPastedMegabytes = 50;

interface Source {
  name: string;
  attach: () => Promise<Attachment>;
}

function base64Of(file: File): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split(",")[1] ?? "");
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(file);
  });
}

/** Attaches files that are picked, pasted or dropped anywhere on the window. */
export function useAttaching(chatId: string, onError: (error: unknown) => void) {
  const { t } = useTranslation("composer");
  const [pending, setPending] = useState<Source[]>([]);

  async function attachAll(sources: Source[]) {
    try {
      await Composer.CheckAttachmentCount(draftOf(chatId).attachments.length + pending.length + sources.length);
    } catch (error) {
      return onError(error);
    }
    setPending((others) => [...others, ...sources]);
    focusComposer();
    for (const source of sources) {
      await source.attach().then((attachment) => {
        changeDraft(chatId, { attachments: [...draftOf(chatId).attachments, attachment] });
      }, onError);
      setPending((all) => all.filter((other) => other !== source));
    }
  }

  const attachPaths = (paths: string[]) =>
    attachAll(paths.map((path) => ({ name: baseName(path), attach: () => Composer.AttachFile(chatId, path) })));

  async function attachPasted(file: File) {
    if (file.size > maxPastedMegabytes * 1e6) {
      const values = { name: file.name, megabytes: String(maxPastedMegabytes) };
      throw new Fault({ code: "composer:pasteTooLarge", values });
    }
    return Composer.AttachData(chatId, file.name, await base64Of(file));
  }

  function paste(event: ClipboardEvent) {
    const { files, types } = event.clipboardData;
    // Office programs put a picture of the selection beside its text.
    if (files.length === 0 || (types.includes("text/html") && types.includes("text/plain"))) return;
    event.preventDefault();
    void attachAll([...files].map((file) => ({ name: file.name, attach: () => attachPasted(file) })));
  }

  useEvent("files.dropped", ({ paths }) => void attachPaths(paths));

  return {
    /** The names of the files that are still being copied. */
    pending: pending.map(({ name }) => name),
    pick: () => Composer.PickFiles(t("attach")).then(attachPaths, onError),
    paste,
  };
}
