// What a widget needs from the screen and the form around it.
import { createContext, useContext, useState, type Context } from "react";
import type { Args } from "../../net/widgets";

export interface Navigation {
  /** The screen that the widget is on. */
  screen: string;
  open(screen: string, args?: Args): void;
}

export type Edit = string | boolean;

/** What the player has entered, by field name. It is kept apart from the view, so that no update overwrites it. */
export interface Edits {
  values: ReadonlyMap<string, Edit>;
  set(name: string, value: Edit): void;
  clear(): void;
}

export const NavigationContext = createContext<Navigation | null>(null);
export const EditsContext = createContext<Edits | null>(null);

export function useProvided<T>(context: Context<T | null>): T {
  const value = useContext(context);
  if (!value) throw new Error("a widget was rendered outside a screen");
  return value;
}

export function useEdits(): Edits {
  const [values, setValues] = useState<Edits["values"]>(new Map());
  return {
    values,
    set: (name, value) => setValues((old) => new Map(old).set(name, value)),
    clear: () => setValues(new Map()),
  };
}
