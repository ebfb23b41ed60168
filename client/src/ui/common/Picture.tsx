import { useRef, type CSSProperties } from "react";
import { catalog } from "../../state/catalog";
import type { Subject } from "../../world/models/thumbnail";
import { accent } from "./accent";
import { useStore } from "./hooks";
import { Icon } from "./Icon";
import { useThumbnail } from "./useThumbnail";

interface Props {
  of: Subject;
  icon?: string;
  color?: string;
}

/** A thumbnail of a figure or a person, or else an icon. */
export function Picture({ of: subject, icon = "box", color }: Props) {
  const frame = useRef<HTMLSpanElement>(null);
  const figure = "look" in subject ? subject : undefined;
  const { looks, models } = useStore(catalog) ?? {};
  const isDrawn = !figure || !!(looks?.[figure.look] ?? models?.[figure.look]);
  const thumbnail = useThumbnail(subject, frame);
  return (
    <span
      ref={frame}
      className="picture"
      data-glow={figure?.glow ? (figure.rainbow ? "rainbow" : "accent") : undefined}
      style={{ ...accent(figure?.accent ?? color), "--glow": figure?.glow } as CSSProperties}
    >
      {isDrawn && thumbnail && <img src={thumbnail} alt="" draggable={false} />}
      {(!isDrawn || thumbnail === null) && <Icon name={icon} />}
    </span>
  );
}

export function ItemPicture({ item, figure }: { item?: string; figure?: Subject }) {
  const { items, looks, models } = useStore(catalog) ?? {};
  const { icon, color } = items?.[item ?? ""] ?? {};
  const look = `item.${item}`;
  const own = (looks?.[look] ?? models?.[look]) ? { look } : { look: `icon.${icon}`, accent: color };
  return <Picture of={figure ?? own} icon={icon} color={color} />;
}
