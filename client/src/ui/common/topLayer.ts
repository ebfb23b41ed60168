// A modal dialog is in the browser's top layer, which no z-index reaches. There, whatever entered last is in front.

/** Puts the notices in front of everything, dialogs included. */
export function raiseOverlays(): void {
  const overlays = document.querySelector<HTMLElement>(".overlays");
  overlays?.togglePopover(false);
  overlays?.togglePopover(true);
}
