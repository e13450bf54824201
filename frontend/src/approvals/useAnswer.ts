import { useState } from "react";
import { Chats } from "@/bridge";
import type { Answer, Request } from "@/bridge/generated/approval";
import { toastError } from "@/ui";
import { useArmed } from "./useArmed";

export interface RequestProps {
  chatId: string;
  request: Request;
}

export interface Answering {
  /** Whether an answer would be taken now. */
  armed: boolean;
  answer: (answer: Answer) => void;
}

/** Sends one answer to a request. */
export function useAnswer({ chatId, request }: RequestProps): Answering {
  const [sent, setSent] = useState(false);
  const armed = useArmed() && !sent;
  function answer(reply: Answer) {
    if (!armed) return;
    setSent(true);
    Chats.Answer(chatId, request.id, reply).catch((error: unknown) => {
      setSent(false);
      toastError(error);
    });
  }
  return { armed, answer };
}
