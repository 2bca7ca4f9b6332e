/** A labelled drop-down menu. */
import { h } from "./dom";
import type { Field } from "./scene";

/** A menu that shows the field's value, and calls `choose` with another. */
export function menu<T>(field: Field<T>, choose: (value: T) => void): HTMLElement {
  const { name, label, value, options } = field;
  const items = options.map(([, text]) => h("option", "", text));
  const select = h("select", { name, "aria-label": label }, ...items);
  select.selectedIndex = options.findIndex(([option]) => option === value);
  select.onchange = () => choose(options[select.selectedIndex]?.[0] as T);
  return h("label", "menu", h("span", "", label), select);
}
