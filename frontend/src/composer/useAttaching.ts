import { type ClipboardEvent, useState } from "react";
import { useTranslation } from "react-i18next";
import { Composer, Fault, Shell, useEvent } from "@/bridge";
import type { Attachment } from "@/bridge/generated/files";
import { baseName } from "@/i18n";
import { changeDraft, draftOf, focusComposer } from "@/state/draft";
import { base64Of, holdsText, pastedFiles } from "./clipboard";

/** Pasted content crosses the bridge as text. Files that are picked or dropped do not. */
const maxPastedMegabytes = 50;

interface Source {
  name: string;
  attach: () => Promise<Attachment>;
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

  const fromPath = (path: string): Source => ({
    name: baseName(path),
    attach: () => Composer.AttachFile(chatId, path),
  });
  const attachPaths = (paths: string[]) => attachAll(paths.map(fromPath));

  async function attachPasted(file: File) {
    if (file.size > maxPastedMegabytes * 1e6) {
      const values = { name: file.name, megabytes: String(maxPastedMegabytes) };
      throw new Fault({ code: "composer:pasteTooLarge", values });
    }
    return Composer.AttachData(chatId, file.name, await base64Of(file));
  }

  function paste(event: ClipboardEvent) {
    if (holdsText(event.clipboardData)) return;
    event.preventDefault();
    pastedFiles(event.clipboardData)
      .then((files) =>
        attachAll(
          files.map((file) =>
            typeof file === "string" ? fromPath(file) : { name: file.name, attach: () => attachPasted(file) },
          ),
        ),
      )
      .catch(onError);
  }

  useEvent("files.dropped", ({ paths }) => void attachPaths(paths));

  return {
    /** The names of the files that are still being copied. */
    pending: pending.map(({ name }) => name),
    pick: () => Shell.PickFiles(t("attach"), []).then(attachPaths, onError),
    paste,
  };
}
