export { chatState, useActivity, useChat, useFolders, useWaitingChats, useWatchedChat } from "./live";
