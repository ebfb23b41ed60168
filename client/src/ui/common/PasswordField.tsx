import { useWords } from "./hooks";

interface Props {
  label: string;
  isNew?: boolean;
  value: string;
  onChange(value: string): void;
}

export function PasswordField({ label, isNew, value, onChange }: Props) {
  const { account } = useWords();
  return (
    <label className="field">
      {label}
      <input
        required
        type="password"
        autoComplete={isNew ? "new-password" : "current-password"}
        placeholder={isNew ? account.passwordHint : undefined}
        value={value}
        onChange={({ target }) => onChange(target.value)}
      />
    </label>
  );
}
