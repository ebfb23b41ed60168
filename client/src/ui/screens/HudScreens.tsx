import type { HudSlot } from "../../net/protocol";
import type { Args } from "../../net/widgets";
import { catalog } from "../../state/catalog";
import { contents, openWindow, setHudArgs } from "../../state/screens";
import { accent } from "../common/accent";
import { useStore } from "../common/hooks";
import { Icon } from "../common/Icon";
import { tooltipOf } from "../widgets/tooltip";
import { ScreenBody, topPanel } from "./ScreenBody";

function HudScreen({ name }: { name: string }) {
  const content = useStore(contents).get(name);
  if (!content?.view && !content?.error) return null;
  const panel = topPanel(content);
  const open = (screen: string, args?: Args) => (screen === name ? setHudArgs(name, args) : openWindow(screen, args));
  return (
    <section className="card hud-screen" aria-label={panel?.title} style={accent(panel?.color)} {...tooltipOf(panel)}>
      {(panel?.title || panel?.icon) && (
        <h2 className="panel-title">
          <Icon name={panel.icon} />
          {panel.title}
        </h2>
      )}
      <ScreenBody name={name} content={content} open={open} />
    </section>
  );
}

export function HudScreens({ slot }: { slot: HudSlot }) {
  const screens = useStore(catalog)?.screens ?? [];
  return (
    <div className="hud-slot" data-slot={slot}>
      {screens.map(({ name, hud }) => hud === slot && <HudScreen key={name} name={name} />)}
    </div>
  );
}
