import "@fontsource-variable/nunito/wght.css";
import { StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { startSoundtrack } from "./sound/soundtrack";
import { language } from "./state/language";
import { reopenWindowAfterRefresh } from "./state/reopening";
import { startSession } from "./state/session";
import "./styles/index.css";
import "./styles/phone.css";
import { App } from "./ui/App";
import { dropDoubleClicks } from "./ui/common/doubleClicks";
import { followKeyboard } from "./ui/common/keyboard";

const root = document.getElementById("root");
if (!root) throw new Error("index.html has no #root");

// The last of what the page cannot do without to have reached each engine.
const isRecent = "checkVisibility" in root && "popover" in root && CSS.supports("selector(&)");

if (isRecent) {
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
} else {
  root.textContent = language.get().words.oldBrowser;
}
