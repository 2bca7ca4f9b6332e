/** What one view of a widget lends to its screen. */
import type { Display } from "./display";
import { button, h } from "./dom";
import type { Link, Model } from "./link";
import type { Panel } from "./panel";

export interface Context {
  root: HTMLElement;
  model: Model;
  link: Link;
  panel: Panel;
  display: Display;
  /** Aborted when the screen is taken down. */
  closed: AbortSignal;
}

/** The button that shows the rules in force. */
export function rulesButton({ panel }: Context, rules: () => string[]): HTMLElement {
  const list = () => h("ul", { tabindex: 0 }, ...rules().map((rule) => h("li", "", rule)));
  return button("Rules", () => panel.open("rules", "The rules of this game", [list()]));
}
