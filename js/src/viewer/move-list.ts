/** The game in words, a button for each move. */

import { focused } from "../bridge/focus";
import type { Words } from "../bridge/words";
import { button, h, setAttributes, setMarkup } from "../ui/dom";

/** How many pixels of the next move stay in sight below the one that is shown. */
const LOOK_AHEAD = 30;

/** The deal or a move, with any comment in HTML and, from a review, what it cost. */
export interface ListedMove {
  text: string;
  comment: string;
  cost?: string;
}

export class MoveList {
  el: HTMLElement;
  #buttons: HTMLElement[] = [];
  #current?: HTMLElement;
  #goTo: (step: number) => void;
  #words: Words;

  /** `goTo` is called with the step that the reader clicks on. */
  constructor(words: Words, goTo: (step: number) => void) {
    this.#words = words;
    this.el = h("ol", { class: "moves", "aria-label": words.gettext("Moves") });
    this.#goTo = goTo;
  }

  /** List the deal and each move. */
  fill(moves: ListedMove[]): void {
    this.#buttons = [];
    this.el.replaceChildren();
    for (const [step, { text, comment, cost }] of moves.entries()) {
      const moveButton = this.#moveButton(step, text);
      const item = h("li", "", moveButton);
      if (cost) item.append(this.#costBadge(step, cost));
      if (comment) item.append(setMarkup(h("div", "comment"), comment));
      this.#buttons.push(moveButton);
      this.el.append(item);
    }
  }

  /** Mark the move at a step, and scroll to it. `hideFuture` hides the moves after it. */
  show(step: number, hideFuture: boolean): void {
    if (hideFuture)
      for (const [listed, el] of this.#buttons.entries())
        el.parentElement?.toggleAttribute("hidden", listed > step);
    const hadFocus = focused(this.el);
    if (this.#current) setAttributes(this.#current, { "aria-current": null, tabindex: -1 });
    this.#current = this.#buttons[step];
    if (!this.#current) return;
    setAttributes(this.#current, { "aria-current": "step", tabindex: 0 });
    if (hadFocus) this.#current.focus({ preventScroll: true });
    this.#scrollTo(this.#current.parentElement ?? this.#current);
  }

  /** Return the button that goes to a step. Only the current one is a stop of the Tab key. */
  #moveButton(step: number, text: string): HTMLElement {
    const number = h("span", "number", step === 0 ? "" : `${step}. `);
    const el = button(number, () => this.#goTo(step), "move");
    el.tabIndex = -1;
    el.append(h("span", "", text));
    return el;
  }

  /** Return the badge that says what a move cost, and leads to the position before it. */
  #costBadge(step: number, cost: string): HTMLElement {
    // Translators: "Cost" is a noun. {cost} is what a mistake lost, such as −12.
    const label = this.#words.gettext("Cost {cost}: see the position before move {number}", {
      cost,
      number: step,
    });
    return button(cost, () => this.#goTo(step - 1), { class: "cost", "aria-label": label });
  }

  /** Scroll the list as little as shows an item. `scrollIntoView` would scroll the notebook too. */
  #scrollTo({ offsetTop, offsetHeight }: HTMLElement): void {
    const leastToShowBottom = offsetTop + offsetHeight + LOOK_AHEAD - this.el.clientHeight;
    const showingBottom = Math.max(this.el.scrollTop, leastToShowBottom);
    this.el.scrollTop = Math.min(showingBottom, offsetTop);
  }
}
