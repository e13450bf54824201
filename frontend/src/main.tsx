import "./ui/base.css";
import "./i18n";
import { StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { App } from "./app/App";
import { runShortcut } from "./app/actions";
import { keepWindowInPlace } from "./app/links";
import { followChats } from "./chat/watch";

keepWindowInPlace();
followChats();
addEventListener("keydown", runShortcut);

const root = document.getElementById("root");
if (!root) throw new Error("index.html has no #root");
createRoot(root).render(
  <StrictMode>
    <App />
  </StrictMode>,
);
