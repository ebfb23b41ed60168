// Finds arguments that open each of a server's screens, by following the links of those that it has opened.

/** Screens of one name differ with their arguments, so a few of each are followed. */
const MOST_FOLLOWED = 24;

const widgetsOf = (widget) => (widget ? [widget, ...(widget.children ?? []).flatMap(widgetsOf)] : []);

/**
 * `hints` are arguments that only the world or a command gives, such as a building's place. A screen that no link leads
 * to is tried with each of them, and with those of every link. Gives as `found` each form of each screen that has other
 * kinds of widget or other commands than the rest, with the fullest marked, and as `missed` those that nothing opened.
 */
export async function findScreens(player, hints) {
  const names = (await player.call("catalog.show")).screens.filter(({ hud }) => !hud).map(({ name }) => name);
  const found = new Map();
  const tried = new Set();
  const followed = new Map();
  const shapes = new Map();

  async function visit(name, args = {}) {
    const key = name + JSON.stringify(args);
    if (tried.has(key) || followed.get(name) >= MOST_FOLLOWED) return;
    tried.add(key);
    const { result } = await player.request("screen.open", { name, args });
    await player.request("screen.close", { name });
    if (!result?.view) return;
    followed.set(name, (followed.get(name) ?? 0) + 1);
    shapes.set(Object.keys(args).sort().join(), args);
    const widgets = widgetsOf(result.view);
    const form = [name, ...new Set(widgets.map(({ type, command }) => command ?? type).sort())].join();
    if (widgets.length > (found.get(form)?.size ?? 0)) found.set(form, { name, args, size: widgets.length });
    for (const { screen, command, args } of widgets) if (screen && !command) await visit(screen, args);
  }

  for (const name of names) await visit(name);
  for (const name of names.filter((each) => !followed.has(each)))
    for (const args of [...hints, ...shapes.values()]) await visit(name, args);
  const forms = [...found.values()].sort((a, b) => b.size - a.size);
  return {
    found: forms.map((form) => ({ ...form, isFullest: form === forms.find(({ name }) => name === form.name) })),
    missed: names.filter((name) => !followed.has(name)),
  };
}
