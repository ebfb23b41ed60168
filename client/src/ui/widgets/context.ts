// What a widget needs from the screen and the form around it.
import { createContext, useContext, useState, type Context } from "react";
import type { Args } from "../../net/widgets";

export interface Screen {
  name: string;
  /** Those that the view was drawn with. */
  args: Args;
  /** False while the view is not yet, or could not be, drawn with the arguments that the player has asked for. */
  isCurrent: boolean;
  /** How often a filter has been applied, which takes each list back to its first page. */
  timesFiltered: number;
  /** Without `args`, a screen that is open keeps those that it has. */
  open(screen: string, args?: Args): void;
  /** Draws this screen with the values of a form. */
  filter(args: Args): void;
}

export type Edit = string | boolean;

/** What the player has entered, by field name. It is kept apart from the view, so that no update overwrites it. */
export interface Edits {
  values: ReadonlyMap<string, Edit>;
  set(name: string, value: Edit): void;
}

export const ScreenContext = createContext<Screen | null>(null);
export const EditsContext = createContext<Edits | null>(null);

export function useProvided<T>(context: Context<T | null>): T {
  const value = useContext(context);
  if (!value) throw new Error("a widget was rendered outside a screen");
  return value;
}

export const NO_EDITS: Edits["values"] = new Map();

export function useEdits(): [Edits, (values: Edits["values"]) => void] {
  const [values, setValues] = useState(NO_EDITS);
  return [{ values, set: (name, value) => setValues((old) => new Map(old).set(name, value)) }, setValues];
}
