/** A review's figures for the moves at one step: on their cards, and in a row of buttons. */
import type { Board } from "../board/board";
import { cardName } from "../board/card";
import type { MoveChance } from "../scene";
import { button, h, setAttributes, setClass } from "../ui/dom";

export class Choices {
  el = h("div", "row choices");
  #choices: MoveChance[] = [];
  #try: (move: string) => void;

  constructor(tryMove: (move: string) => void) {
    this.#try = tryMove;
  }

  /** The best of the moves that start with a card. */
  #startingWith(card: string): MoveChance | undefined {
    return this.#choices.find(({ play }) => play.split(/[ :!]/)[0] === card);
  }

  pick(card: string): void {
    const choice = this.#startingWith(card);
    if (choice) this.#try(choice.play);
  }

  /** `choices` come best first, and belong to the hand at the bottom. */
  show(board: Board, choices: MoveChance[], live: boolean): void {
    this.#choices = choices;
    for (const [card, el] of board.ownHand?.slots ?? []) {
      const choice = this.#startingWith(card);
      const best = choice && choice === choices[0];
      const label = [cardName(card), choice?.figure, best && "best"].filter(Boolean).join(", ");
      setAttributes(el, { "data-tag": choice?.figure ?? null, "aria-label": label });
      setAttributes(el, { tabindex: choice && live ? 0 : -1, "aria-disabled": !(choice && live) });
      setClass(el, "playable", choice);
      setClass(el, "best", best);
    }
    const chips = choices.map(({ move, figure, play }, at) => {
      const label = `${at ? "" : "Best: "}${move} ${figure}`;
      return live
        ? button(label, () => this.#try(play), at ? "button" : "button primary")
        : h("span", "option", label);
    });
    this.el.replaceChildren(...chips);
  }
}
