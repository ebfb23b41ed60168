// Adding the game to the home screen.
import { Store } from "./store";

interface InstallPrompt extends Event {
  prompt(): Promise<unknown>;
}

/** Set while the browser is willing to ask the player. */
export const installOffer = new Store<(() => void) | null>(null);

/** iOS makes no offer, and has the player do it from the Share menu. Only there is `standalone` defined. */
export const installsByHand =
  "standalone" in navigator && navigator.standalone === false && navigator.maxTouchPoints > 0;

addEventListener("beforeinstallprompt", (event) => {
  // The browser's own banner would lie over the stick.
  event.preventDefault();
  installOffer.set(() => {
    installOffer.set(null);
    void (event as InstallPrompt).prompt();
  });
});
addEventListener("appinstalled", () => installOffer.set(null));
