import { Dialog } from "./Dialog";
import { useWords } from "./hooks";

interface Props {
  question: string;
  isDangerous?: boolean;
  onAnswer(yes: boolean): void;
}

export function Confirm({ question, isDangerous, onAnswer }: Props) {
  const words = useWords();
  return (
    <Dialog title={words.confirm} role="alertdialog" onClose={() => onAnswer(false)}>
      <p className="text">{question}</p>
      <div className="row end">
        <button type="button" className="button plain" data-autofocus onClick={() => onAnswer(false)}>
          {words.cancel}
        </button>
        <button
          type="button"
          className={isDangerous ? "button danger" : "button primary"}
          onClick={() => onAnswer(true)}
        >
          {words.yes}
        </button>
      </div>
    </Dialog>
  );
}
