import "./ui/base.css";
import "./i18n";
import { StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { App } from "./app/App";
import { takeDoubleClicksAsOne } from "./app/doubleClicks";
import { keepWindowInPlace } from "./app/links";
import { followRoute } from "./app/opening";
import { followChats } from "./chat/watch";
import { followGrouping } from "./sidebar/grouping";
import { runShortcut } from "./state/actions";
import { followHistory } from "./state/chats";

// Asked before the first render, so that the sidebar is drawn once, and whole.
followHistory();
followGrouping();
followChats();
followRoute();
takeDoubleClicksAsOne();
keepWindowInPlace();
addEventListener("keydown", runShortcut);
// Virtual lists measure rows as they draw them. What is left over for the next frame is no error.
addEventListener("error", (event) => event.message?.startsWith("ResizeObserver loop") && event.preventDefault());

const root = document.getElementById("root");
if (!root) throw new Error("index.html has no #root");
createRoot(root).render(
  <StrictMode>
    <App />
  </StrictMode>,
);
