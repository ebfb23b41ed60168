import type { LucideIcon } from "lucide-react";

interface Props {
  icon: LucideIcon;
  label: string;
  disabled?: boolean;
  pressed?: boolean;
  onClick(): void;
}

// aria-disabled, here and on every button, because a `disabled` one drops the focus and cannot show its tooltip.
export function IconButton({ icon: Drawing, label, disabled, pressed, onClick }: Props) {
  return (
    <button
      type="button"
      className="button plain square"
      aria-label={label}
      aria-disabled={disabled}
      aria-pressed={pressed}
      onClick={disabled ? undefined : onClick}
    >
      <Drawing />
    </button>
  );
}
