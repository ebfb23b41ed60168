// Finds arguments that open each of a server's screens, by following the links of those that it has opened.

/** Screens of one name differ with their arguments, so a few of each are followed. */
const MOST_FOLLOWED = 12;

const widgetsOf = (widget) => (widget ? [widget, ...(widget.children ?? []).flatMap(widgetsOf)] : []);

/**
 * `hints` are arguments that only the world or a command gives, such as a building's place. A screen that no link leads
 * to is tried with each of them, and with those of every link. Gives the fullest form of each screen as `found`, and the
 * names of the screens that nothing opened as `missed`.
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
    if (widgets.length > (found.get(name)?.size ?? 0)) found.set(name, { name, args, size: widgets.length });
    for (const { screen, command, args } of widgets) if (screen && !command) await visit(screen, args);
  }

  for (const name of names) await visit(name);
  for (const name of names.filter((each) => !found.has(each)))
    for (const args of [...hints, ...shapes.values()]) await visit(name, args);
  return { found: [...found.values()], missed: names.filter((name) => !found.has(name)) };
}
