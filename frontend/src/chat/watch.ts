import { Chats, on, onGap } from "@/bridge";
import { receiveActivity, receiveDelta, receiveState, useLive } from "./live";

let lastCall: Promise<unknown> = Promise.resolve();
/** A call that has yet to leave, and so will ask for whichever chat is watched by then. */
let nextCall: Promise<void> | undefined;

/** Asks for the watched chat's whole state. Calls can overtake each other, so each waits for the one before. */
function requestState(): Promise<void> {
  nextCall ??= lastCall.then(() => {
    nextCall = undefined;
    return Chats.WatchChat(useLive.getState().watched ?? "");
  });
  lastCall = nextCall.catch(() => {});
  return nextCall;
}

/** Makes a chat, or none, the one whose state the backend reports. */
export function watchChat(chatId: string | undefined): Promise<void> {
  if (useLive.getState().watched !== chatId) useLive.setState({ watched: chatId, state: undefined, written: {} });
  return requestState();
}

/** Keeps the live store in step with the backend for the life of the page. */
export function followChats(): void {
  let activityEvents = 0;
  async function fetchActivity() {
    const before = activityEvents;
    const activity = await Chats.GetActivity();
    if (before === activityEvents) receiveActivity(activity);
  }

  on("chat.changed", ({ state }) => receiveState(state));
  on("stream.delta", receiveDelta);
  on("activity.changed", ({ chats }) => {
    activityEvents++;
    receiveActivity(chats);
  });
  onGap(() => Promise.all([requestState(), fetchActivity()]));
  void fetchActivity();
}
