export { chatState, useActivity, useBusyChats, useChat, useFolders, useWaitingChats, useWatchedChat } from "./live";
