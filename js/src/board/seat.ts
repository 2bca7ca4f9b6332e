/** A place at the table: a hand and a name plate. */

import type { Words } from "../bridge/words";
import type { Cards, Frame } from "../scene";
import { h, setClass, setText } from "../ui/dom";
import { count, Hand } from "./hand";

export class Seat {
  hand: Hand;
  el: HTMLElement;
  #level = h("b", "level");
  #count = h("span", "count");
  #flag = h("span", "flag");
  #note = h("p", "note");
  #words: Words;

  constructor(
    words: Words,
    name: string,
    isYou: boolean,
    bot: string,
    pick?: (card: string) => void,
  ) {
    this.#words = words;
    const handLabel = isYou
      ? words.gettext("Your hand")
      : words.gettext("Hand of {name}", { name });
    this.hand = new Hand(words, handLabel, pick);
    const label = h("bdi", { class: "name", title: name }, name);
    const plate = h("p", "plate", label, " ", h("small", "", bot), " ", this.#level, " ");
    plate.append(this.#count, this.#flag);
    this.el = h("div", "seat", this.hand.el, plate, this.#note);
  }

  /** Show the `cards` of this `seat`, and what the frame says of it. */
  show(cards: Cards, { turn, notes, levels, wild }: Frame, seat: number): void {
    const size = count(cards);
    this.hand.show(cards);
    const cardCount = this.#words.ngettext("{count} card", "{count} cards", size);
    setText(this.#count, cardCount);
    setText(this.#flag, size === 1 ? cardCount : "");
    for (const [card, el] of this.hand.slots) setClass(el, "wild", wild.includes(card));
    const level = levels[seat];
    setText(this.#level, level ? this.#words.gettext("Level {level}", { level }) : "");
    setText(this.#note, notes[seat] ?? "");
    this.#flag.hidden = size !== 1 || turn === null;
    this.#count.hidden = !this.#flag.hidden;
    setClass(this.el, "turn", turn === seat);
  }
}
