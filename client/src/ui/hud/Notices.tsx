import { Check, Info, Megaphone, TriangleAlert } from "lucide-react";
import { notices } from "../../state/notices";
import { useStore } from "../common/hooks";

const ICONS = { info: Info, good: Check, bad: TriangleAlert, warning: TriangleAlert, announcement: Megaphone };

export function Notices() {
  return (
    <div className="notices" aria-live="polite">
      {useStore(notices).map(({ id, text, style }) => {
        const Drawing = ICONS[style] ?? Info;
        return (
          <p key={id} className={`notice ${style}`}>
            <Drawing />
            {text}
          </p>
        );
      })}
    </div>
  );
}
