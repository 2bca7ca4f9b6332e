/** The game in words, a button for each move. */

import { focused } from "../bridge/focus";
import { button, h, setAttributes, setMarkup } from "../ui/dom";

export class MoveList {
  el = h("ol", { class: "moves", "aria-label": "Moves" });
  #buttons: HTMLElement[] = [];
  #current?: HTMLElement;

  /** List the deal and each move, with its comment and, from a review, what it cost. */
  fill(moves: { text: string; comment: string; cost?: string }[], go: (step: number) => void) {
    const items = moves.map(({ text, comment, cost }, step) => {
      const el = button(h("span", "number", step ? `${step}. ` : ""), () => go(step), "move");
      el.tabIndex = -1;
      el.append(h("span", "", text));
      const label = `Cost ${cost}: see the position before move ${step}`;
      const badge = cost
        ? button(cost, () => go(step - 1), { class: "cost", "aria-label": label })
        : "";
      return {
        el,
        item: h("li", "", el, badge, comment && setMarkup(h("div", "comment"), comment)),
      };
    });
    this.#buttons = items.map(({ el }) => el);
    this.el.replaceChildren(...items.map(({ item }) => item));
  }

  show(step: number, hideFuture: boolean): void {
    if (hideFuture)
      for (const [at, el] of this.#buttons.entries())
        el.parentElement?.toggleAttribute("hidden", at > step);
    const hadFocus = focused(this.el);
    const current = this.#buttons[step];
    if (this.#current) setAttributes(this.#current, { "aria-current": null, tabindex: -1 });
    if (current) setAttributes(current, { "aria-current": "step", tabindex: 0 });
    this.#current = current;
    if (hadFocus) current?.focus({ preventScroll: true });
    // scrollIntoView would scroll the notebook too.
    const { offsetTop = 0, offsetHeight = 0 } = current?.parentElement ?? {};
    const lowest = Math.max(
      this.el.scrollTop,
      offsetTop + offsetHeight + 30 - this.el.clientHeight,
    );
    this.el.scrollTop = Math.min(lowest, offsetTop);
  }
}
