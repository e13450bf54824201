import { Chats, inTurn, on, onGap } from "@/bridge";
import { receiveActivity, receiveDelta, receiveState, useLive } from "./live";

const watching = inTurn();

/** Asks for the whole state of whichever chat is watched when the call leaves. */
function requestState(): Promise<void> {
  return watching(() => Chats.WatchChat(useLive.getState().watched ?? ""));
}

/** One chat gives way to the next with no blank frame between, if that is ready this soon. */
const lingerMs = 60;

function dropStaleState() {
  const { watched, state } = useLive.getState();
  if (state && state.id !== watched) useLive.setState({ state: undefined, written: {} });
}

/**
 * Makes a chat, or none, the one whose state the backend reports. The state is what puts the chat
 * on screen, so it waits a moment for `items`, and the two are drawn at once.
 */
export async function watchChat(chatId: string | undefined, items?: Promise<void>): Promise<void> {
  useLive.setState({ watched: chatId });
  if (chatId === undefined) dropStaleState();
  // A later switch has its own time to linger.
  const lingered = new Promise((done) => setTimeout(done, lingerMs)).then(
    () => useLive.getState().watched === chatId && dropStaleState(),
  );
  await Promise.race([items, lingered]);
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
