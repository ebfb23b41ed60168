import { LoaderCircle } from "lucide-react";
import { useWords } from "./hooks";

export function Loading() {
  return (
    <p className="loading">
      <LoaderCircle className="spinning" />
      {useWords().loading}
    </p>
  );
}
