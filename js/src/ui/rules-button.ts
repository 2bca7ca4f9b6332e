/** The button that shows the rules in force. */
import { button, h } from "./dom";
import type { Context } from "./screen";

export function rulesButton({ panel, words }: Context, rules: () => string[]): HTMLElement {
  const list = () => h("ul", { tabindex: 0 }, ...rules().map((rule) => h("li", "", rule)));
  return button(words.gettext("Rules"), () =>
    panel.open("rules", words.gettext("The rules of this game"), [list()]),
  );
}
