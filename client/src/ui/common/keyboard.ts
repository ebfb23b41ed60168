// A phone's keyboard does not shrink the page. It lies over it, and the browser may slide the page up behind it.

/** Keeps `--keyboard` at how much of the page's bottom is hidden, and `--slid` at how much of its top. */
export function followKeyboard(): void {
  const view = window.visualViewport;
  const root = document.documentElement;
  if (!view) return;

  const measure = () => {
    // A page that is pinched is partly out of sight too, but by the player's choice.
    const isUp = view.scale < 1.01 && root.clientHeight - view.height > 1;
    root.style.setProperty(
      "--keyboard",
      `${isUp ? Math.max(0, root.clientHeight - view.height - view.offsetTop) : 0}px`,
    );
    root.style.setProperty("--slid", `${isUp ? view.offsetTop : 0}px`);
    root.toggleAttribute("data-keyboard", isUp);
  };

  view.addEventListener("scroll", measure);
  view.addEventListener("resize", () => {
    measure();
    if (root.hasAttribute("data-keyboard")) document.activeElement?.scrollIntoView({ block: "nearest" });
  });
}
