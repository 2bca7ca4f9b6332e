/** A review's figures for the moves at one step: on their cards, and in a row of buttons. */

import type { Board } from "../board/board";
import { cardName } from "../board/card";
import type { Words } from "../bridge/words";
import type { MoveChance } from "../scene";
import { button, h, setAttributes, setClass } from "../ui/dom";

/** Return the first card of a move that is written like `8S:H` or `5D 5H!`. */
function firstCard(move: string): string | undefined {
  return move.split(/[ :!]/)[0];
}

/** Return what a screen reader calls a card, with the figure of any move that starts with it. */
function cardLabel(
  words: Words,
  card: string,
  choice: MoveChance | undefined,
  isBest: boolean,
): string {
  const name = cardName(words, card);
  if (!choice) return name;
  const facts = [name, choice.figure];
  if (isBest) facts.push(words.pgettext("after a card's name", "best"));
  return facts.join(", ");
}

export class Choices {
  el = h("div", "row choices");
  #choices: MoveChance[] = [];
  #tryMove: (move: string) => void;
  #words: Words;

  constructor(words: Words, tryMove: (move: string) => void) {
    this.#words = words;
    this.#tryMove = tryMove;
  }

  /** Try the best of the moves that start with a card, if there is one. */
  pick(card: string): void {
    const choice = this.#bestStartingWith(card);
    if (choice) this.#tryMove(choice.play);
  }

  /** Show the moves of the hand at the bottom, best first. `canTry` makes them buttons. */
  show(board: Board, choices: MoveChance[], canTry: boolean): void {
    this.#choices = choices;
    for (const [card, el] of board.ownHand?.slots ?? []) this.#tagCard(card, el, canTry);
    this.el.replaceChildren(...choices.map((choice) => this.#choiceElement(choice, canTry)));
  }

  /** Return the best of the moves that start with a card. */
  #bestStartingWith(card: string): MoveChance | undefined {
    return this.#choices.find(({ play }) => firstCard(play) === card);
  }

  /** Put a move's figure on the card that starts it, or clear the card if it starts none. */
  #tagCard(card: string, el: Element, canTry: boolean): void {
    const choice = this.#bestStartingWith(card);
    const isPlayable = choice !== undefined;
    const isBest = isPlayable && choice === this.#choices[0];
    const isEnabled = isPlayable && canTry;
    setAttributes(el, {
      "data-tag": choice?.figure ?? null,
      "aria-label": cardLabel(this.#words, card, choice, isBest),
      "aria-disabled": !isEnabled,
      tabindex: isEnabled ? 0 : -1,
    });
    setClass(el, "playable", isPlayable);
    setClass(el, "best", isBest);
  }

  /** Return a move with its figure: a button if it can be tried, and else plain text. */
  #choiceElement(choice: MoveChance, canTry: boolean): HTMLElement {
    const { move, figure, play } = choice;
    const isBest = choice === this.#choices[0];
    // Translators: {move} is a move in brief, and {figure} its chance to win, such as 54%.
    const bestLabel = this.#words.gettext("Best: {move} {figure}", { move, figure });
    const label = isBest ? bestLabel : `${move} ${figure}`;
    if (!canTry) return h("span", "option", label);
    return button(label, () => this.#tryMove(play), isBest ? "button primary" : "button");
  }
}
