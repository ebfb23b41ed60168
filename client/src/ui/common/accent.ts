import type { CSSProperties } from "react";

/** The style that hands a colour to the stylesheets. */
export function accent(color: string | undefined): CSSProperties | undefined {
  return color ? ({ "--accent": color } as CSSProperties) : undefined;
}
