/** The attributes that give a tooltip to something that would not otherwise take the focus. */
export function tooltipOf(widget: { tooltip?: string } | undefined) {
  return widget?.tooltip ? { "data-tooltip": widget.tooltip, tabIndex: 0 } : undefined;
}
