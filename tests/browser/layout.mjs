// Finds text that cannot be read, and buttons that a finger would miss.

/** Runs in the page. Gives a line for each fault, in the front dialog or else on the whole page but for the world. */
export async function findFaults() {
  const SLACK = 1.5;
  const TARGET = 44;
  const SMALLEST_TYPE = 10;
  // Anything longer is an id or an address, which has to break somewhere.
  const LONGEST_WORD = 20;
  const BOXES = "button, .button, .badge, .item, .panel, .card, .frame, .list > li, td";

  // Charts and sheets take their sizes from observers, which run with a frame.
  for (let frames = document.querySelector(".chart") ? 3 : 1; frames > 0; frames--)
    await new Promise(requestAnimationFrame);
  const faults = new Set();
  const report = (fault, text) => faults.add(`${fault}: "${text.trim().slice(0, 40)}"`);
  const nameOf = (element) => [element.localName, ...element.classList].join(".");
  const scope = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body;
  const isShown = (element) =>
    element.checkVisibility({ visibilityProperty: true }) &&
    !element.closest(".world, .overlays, [role=tooltip], option");

  function linesOf(node, from = 0, to = node.length) {
    const range = new Range();
    range.setStart(node, from);
    range.setEnd(node, to);
    // A line's box is taller than its letters.
    return [...range.getClientRects()]
      .filter(({ width }) => width > 1)
      .map(({ x, y, width, height }) => new DOMRect(x, y + height * 0.25, width, height * 0.5));
  }

  const sticksOut = (line, box) => ({
    x: line.left < box.left - SLACK || line.right > box.right + SLACK,
    y: line.top < box.top - SLACK || line.bottom > box.bottom + SLACK,
  });

  /** What cuts the line off for good. Anything may scroll up and down, and tables and tabs sideways too. */
  function cutterOf(line, element) {
    const scrolls = { x: false, y: false };
    for (let box = element; box !== document.body; box = box.parentElement) {
      const { overflowX, overflowY, position } = getComputedStyle(box);
      scrolls.x ||= box.matches(".table, [role=tablist]");
      scrolls.y ||= overflowY === "auto" && box.scrollHeight > box.clientHeight;
      const out = sticksOut(line, box.getBoundingClientRect());
      const bounds = overflowX !== "visible" || box === element.closest(BOXES);
      if (bounds && ((out.x && !scrolls.x) || (out.y && !scrolls.y))) return nameOf(box);
      if (position === "fixed") break;
    }
    const out = sticksOut(line, new DOMRect(0, 0, innerWidth, innerHeight));
    return (out.x && !scrolls.x) || (out.y && !scrolls.y) ? "the page" : undefined;
  }

  function paints(element) {
    const { backgroundColor, backgroundImage } = getComputedStyle(element);
    const hasText = [...element.childNodes].some((node) => node instanceof Text && node.data.trim());
    return (
      backgroundColor !== "rgba(0, 0, 0, 0)" || backgroundImage !== "none" || hasText || element.matches("svg, img")
    );
  }

  function coverOf(line, element) {
    for (const x of [line.left + 2, line.left + line.width / 2, line.right - 2]) {
      const stack = document.elementsFromPoint(x, line.top + line.height / 2);
      const above = stack.slice(0, Math.max(0, stack.indexOf(element)));
      const cover = above.find((other) => !element.contains(other) && isShown(other) && paints(other));
      if (cover) return nameOf(cover);
    }
  }

  function checkText(node) {
    const element = node.parentElement;
    const { a = 1, b = 0 } = element.getScreenCTM?.() ?? {};
    const scale = Math.hypot(a, b);
    if (parseFloat(getComputedStyle(element).fontSize) * scale < SMALLEST_TYPE) report("too small to read", node.data);
    const cutter = linesOf(node)
      .map((line) => cutterOf(line, element))
      .find(Boolean);
    if (cutter) return report(`clipped by ${cutter}`, node.data);
    for (const { 0: word, index } of linesOf(node).length > 1 ? node.data.matchAll(/[\p{L}\d]+([.,]\d+)*/gu) : [])
      if (word.length <= LONGEST_WORD && linesOf(node, index, index + word.length).length > 1)
        report(`broken in ${nameOf(element.closest(BOXES) ?? element)}`, word);
    element.scrollIntoView({ block: "center", inline: "nearest" });
    const cover = linesOf(node)
      .map((line) => coverOf(line, element))
      .find(Boolean);
    if (cover) report(`covered by ${cover}`, node.data);
  }

  function checkTarget(control) {
    // A label presses its checkbox, and the whole of a card folds it.
    const target = control.closest(control.matches(".fold") ? ".card" : "label.checkbox") ?? control;
    const { width, height } = target.getBoundingClientRect();
    if (Math.min(width, height) < TARGET - 0.5) report("too small to press", control.ariaLabel ?? control.textContent);
  }

  function checkChoice(select) {
    const ARROW = 16;
    const { font, paddingLeft } = getComputedStyle(select);
    const pen = Object.assign(new OffscreenCanvas(1, 1).getContext("2d"), { font });
    const text = select.selectedOptions[0]?.text ?? "";
    const room = select.clientWidth - 2 * parseFloat(paddingLeft) - ARROW;
    // One that has most of a phone's width can be no wider.
    if (pen.measureText(text).width > room + SLACK && select.clientWidth < 280) report("clipped by its list", text);
  }

  // Whatever is painted can cover, whether or not it takes the pointer.
  const sheet = new CSSStyleSheet();
  sheet.replaceSync("* { pointer-events: auto !important }");
  document.adoptedStyleSheets = [sheet];
  const scrolled = [...scope.querySelectorAll("*")].map((element) => [element, element.scrollLeft, element.scrollTop]);
  const walker = document.createTreeWalker(scope, NodeFilter.SHOW_TEXT);
  for (let node; (node = walker.nextNode());) if (node.data.trim() && isShown(node.parentElement)) checkText(node);
  for (const control of scope.querySelectorAll("button, a, input, select")) if (isShown(control)) checkTarget(control);
  for (const select of scope.querySelectorAll("select")) if (isShown(select)) checkChoice(select);
  for (const [element, left, top] of scrolled) if (element.scrollLeft || element.scrollTop) element.scrollTo(left, top);
  document.adoptedStyleSheets = [];
  return [...faults];
}
