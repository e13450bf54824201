export { chatState, useActivity, useChat, useWatchedChat } from "./live";
