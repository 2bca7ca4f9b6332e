/** A place at the table: a hand and a name plate. */

import type { Cards, Frame } from "../scene";
import { h, setClass, setText } from "../ui/dom";
import { count, Hand } from "./hand";

export class Seat {
  hand: Hand;
  el: HTMLElement;
  #level = h("b", "level");
  #count = h("span", "count");
  #flag = h("span", "flag", "1 card");
  #note = h("p", "note");

  constructor(name: string, isYou: boolean, bot: string, pick?: (card: string) => void) {
    this.hand = new Hand(isYou ? "Your hand" : `Hand of ${name}`, pick);
    const label = h("bdi", { class: "name", title: name }, name);
    const plate = h("p", "plate", label, " ", h("small", "", bot), " ", this.#level, " ");
    plate.append(this.#count, this.#flag);
    this.el = h("div", "seat", this.hand.el, plate, this.#note);
  }

  /** Show the `cards` of this `seat`, and what the frame says of it. */
  show(cards: Cards, { turn, notes, levels, wild }: Frame, seat: number): void {
    const size = count(cards);
    this.hand.show(cards);
    setText(this.#count, size === 1 ? "1 card" : `${size} cards`);
    for (const [card, el] of this.hand.slots) setClass(el, "wild", wild.includes(card));
    setText(this.#level, levels[seat] ? `Level ${levels[seat]}` : "");
    setText(this.#note, notes[seat] ?? "");
    this.#flag.hidden = size !== 1 || turn === null;
    this.#count.hidden = !this.#flag.hidden;
    setClass(this.el, "turn", turn === seat);
  }
}
