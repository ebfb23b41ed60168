import "@fontsource-variable/nunito/wght.css";
import { StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { startSoundtrack } from "./sound/soundtrack";
import { reopenWindowAfterRefresh } from "./state/reopening";
import { startSession } from "./state/session";
import "./styles/index.css";
import "./styles/phone.css";
import { App } from "./ui/App";
import { dropDoubleClicks } from "./ui/common/doubleClicks";
import { followKeyboard } from "./ui/common/keyboard";

const root = document.getElementById("root");
if (!root) throw new Error("index.html has no #root");

createRoot(root).render(
  <StrictMode>
    <App />
  </StrictMode>,
);
dropDoubleClicks();
followKeyboard();
reopenWindowAfterRefresh();
startSoundtrack();
void startSession();
