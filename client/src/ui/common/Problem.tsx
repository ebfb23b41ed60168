import { TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";

export function Problem({ text, children }: { text: string; children?: ReactNode }) {
  return (
    <div className="problem">
      <TriangleAlert />
      <p role="alert">{text}</p>
      {children}
    </div>
  );
}
