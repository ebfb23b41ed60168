import { catalog } from "../../state/catalog";
import { thumbnailOf } from "../../world/thumbnail";
import { accent } from "./accent";
import { useStore } from "./hooks";
import { Icon } from "./Icon";

/** A thumbnail of a look, or else an icon. */
export function Picture({ look, icon = "box", color }: { look: string; icon?: string; color?: string }) {
  const parts = useStore(catalog)?.looks[look];
  const thumbnail = parts && thumbnailOf(parts);
  return (
    <span className="picture" style={accent(color)}>
      {thumbnail ? <img src={thumbnail} alt="" draggable={false} /> : <Icon name={icon} />}
    </span>
  );
}

export function ItemPicture({ item }: { item: string }) {
  const { icon, color } = useStore(catalog)?.items[item] ?? {};
  return <Picture look={`item.${item}`} icon={icon} color={color} />;
}
