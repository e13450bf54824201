export { chatState, useActivity, useChat, useWaitingChats, useWatchedChat } from "./live";
