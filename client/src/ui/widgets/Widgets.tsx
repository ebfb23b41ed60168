import type { ComponentType } from "react";
import type { Widget, WidgetType } from "../../net/widgets";
import { Button, Item, Link } from "./actions";
import { Chart } from "./Chart";
import { List, Table } from "./collections";
import { Checkbox, Input, NumberInput, Select } from "./fields";
import { Form } from "./Form";
import { withKeys } from "./keys";
import { Column, Divider, Grid, Panel, Row, Tab, Tabs } from "./layout";
import { Countdown, Progress } from "./meters";
import { FigureWidget, Reveal } from "./showpieces";
import { Badge, IconWidget, ImageWidget, Text } from "./text";

const COMPONENTS: { [Type in WidgetType]: ComponentType<{ widget: Widget<Type> }> } = {
  panel: Panel,
  row: Row,
  column: Column,
  grid: Grid,
  tabs: Tabs,
  tab: Tab,
  list: List,
  table: Table,
  divider: Divider,
  text: Text,
  badge: Badge,
  icon: IconWidget,
  image: ImageWidget,
  item: Item,
  figure: FigureWidget,
  reveal: Reveal,
  button: Button,
  link: Link,
  form: Form,
  input: Input,
  number: NumberInput,
  select: Select,
  checkbox: Checkbox,
  progress: Progress,
  countdown: Countdown,
  chart: Chart,
};

export function AnyWidget({ widget }: { widget: Widget }) {
  // A server that is newer than this page may send a type it does not know. Whatever is inside can still be shown.
  if (!Object.hasOwn(COMPONENTS, widget.type)) return "children" in widget && <Widgets list={widget.children} />;
  const Component = COMPONENTS[widget.type] as ComponentType<{ widget: Widget }>;
  return <Component widget={widget} />;
}

export function Widgets({ list }: { list: Widget[] }) {
  return withKeys(list).map(({ key, widget }) => <AnyWidget key={key} widget={widget} />);
}
