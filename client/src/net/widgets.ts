// A screen's view as it arrives. core/features/screens/widgets.c says what each field means.
import type { Appearance, Figure } from "./protocol";

export type Args = Record<string, unknown>;

export interface Action {
  command?: string;
  screen?: string;
  args?: Args;
  screen_args?: Args;
  done?: string;
  shows?: string;
  confirm?: string;
  disabled?: boolean;
  style?: "primary" | "plain" | "danger";
}

interface Parent {
  children: Widget[];
}

interface Field {
  name: string;
  label?: string;
}

export interface ChartSeries {
  label?: string;
  color?: string;
  points: [x: number, y: number][];
}

interface Fields {
  panel: Parent & { title?: string; icon?: string; color?: string; pinned?: boolean };
  row: Parent & { align?: "start" | "center" | "end" | "between" };
  column: Parent;
  grid: Parent & { columns?: number };
  tabs: Parent;
  tab: Parent & { label: string; icon?: string };
  list: Parent & { page_size?: number; page?: number; pages?: number; next?: Args; previous?: Args; empty?: string };
  table: Parent & { columns: string[]; empty?: string };
  divider: { label?: string };
  text: { text: string; style?: "heading" | "strong" | "muted" | "figure" | "good" | "bad" };
  badge: { text: string; icon?: string; color?: string };
  icon: { icon: string; color?: string };
  image: { image: string; label?: string; height?: number };
  item: Parent &
    Action & {
      item?: string;
      figure?: Figure;
      count?: number;
      growth?: { per_second: number; from: number };
      label?: string;
      caption?: string;
      color?: string;
      selected?: boolean;
    };
  figure: { figure?: Figure; person?: Appearance; silhouette?: boolean; faded?: boolean };
  reveal: Parent & { seconds: number; label?: string; figure?: Figure; color?: string; style?: "good" | "bad" };
  button: Action & { label: string; icon?: string };
  link: { label: string; url: string; icon?: string };
  form: Parent & Action & { submit?: string; reset?: boolean };
  input: Field & { required?: boolean; value?: string; placeholder?: string; max_length?: number };
  number: Field & { required?: boolean; value?: number; min?: number; max?: number; step?: number };
  select: Field & { options: { value: unknown; label: string }[]; value?: unknown };
  checkbox: Field & { value?: boolean };
  progress: { value: number; max?: number; label?: string; color?: string };
  countdown: { to: number; from?: number; label?: string };
  chart: { series: ChartSeries[]; x_label?: string; y_label?: string; x_is_time?: boolean };
}

export type WidgetType = keyof Fields;

export type Widget<Type extends WidgetType = WidgetType> = {
  [T in Type]: { type: T; tooltip?: string; key?: string } & Fields[T];
}[Type];
