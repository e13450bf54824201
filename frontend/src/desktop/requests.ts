import { on, Practice, Window } from "@/bridge";
import type { Request } from "@/bridge/generated/window";
import { newChat, openChat } from "@/state/navigation";
import { admit, showsApp, whenReady } from "@/state/readiness";
import { toastError } from "@/ui";

/** Waits for the first-run steps that the request needs. Practice needs no key. */
async function open({ folder, practice, chat }: Request): Promise<void> {
  if (practice) {
    await whenReady(({ engine }) => engine?.ready === true);
    openChat(await Practice.Start());
    return admit();
  }
  await whenReady(showsApp);
  return chat ? openChat(chat) : newChat(folder);
}

function take() {
  Window.TakeRequests()
    .then((requests) => Promise.all(requests.map(open)))
    .catch(toastError);
}

/** Opens what a launch, a dropped folder or a notification asks for, until the returned function is called. */
export function watchRequests(): () => void {
  const stop = on("window.requested", take);
  take();
  return stop;
}
