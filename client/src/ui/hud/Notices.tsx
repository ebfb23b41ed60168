import { Check, Info, Megaphone, Siren, TriangleAlert } from "lucide-react";
import { notices, type Notice } from "../../state/notices";
import { useStore } from "../common/hooks";

const ICONS = {
  info: Info,
  good: Check,
  bad: TriangleAlert,
  warning: TriangleAlert,
  announcement: Megaphone,
  urgent: Siren,
};

function Line({ notice: { text, style } }: { notice: Notice }) {
  const Drawing = ICONS[style] ?? Info;
  return (
    <p className={`notice ${style}`}>
      <Drawing />
      {text}
    </p>
  );
}

export function Notices() {
  const shown = useStore(notices);
  const lines = (isUrgent: boolean) =>
    shown.map((notice) => (notice.style === "urgent") === isUrgent && <Line key={notice.id} notice={notice} />);
  return (
    <>
      <div className="notices alarms" aria-live="assertive">
        {lines(true)}
      </div>
      <div className="notices" aria-live="polite">
        {lines(false)}
      </div>
    </>
  );
}
