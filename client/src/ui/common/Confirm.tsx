import { Dialog } from "./Dialog";
import { useWords } from "./hooks";

export function Confirm({ question, onAnswer }: { question: string; onAnswer(yes: boolean): void }) {
  const words = useWords();
  return (
    <Dialog title={words.confirm} role="alertdialog" onClose={() => onAnswer(false)}>
      <p className="text">{question}</p>
      <div className="row end">
        <button type="button" className="button plain" data-autofocus onClick={() => onAnswer(false)}>
          {words.cancel}
        </button>
        <button type="button" className="button primary" onClick={() => onAnswer(true)}>
          {words.yes}
        </button>
      </div>
    </Dialog>
  );
}
