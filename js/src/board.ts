/** The felt and everything on it. The table, the viewer and the quiz all draw with this. */
import type { Display } from "./display";
import { h, mark } from "./dom";
import { deal, departures } from "./flights";
import type { Hand } from "./hand";
import { Middle } from "./middle";
import type { Frame, Seating } from "./scene";
import { Seat } from "./seat";
import { Status } from "./status";

interface Handlers {
  pick?: (card: string) => void;
  draw?: () => void;
}

export class Board {
  status = new Status();
  middle: Middle;
  el: HTMLElement;
  /** The hand at the bottom. */
  own?: Hand;
  #rivals = h("div", "rivals");
  #near = h("div", "near-side");
  #seats: Seat[] = [];
  #seating = "";
  #frame?: Frame;
  #display: Display;
  #pick: Handlers["pick"];

  constructor(display: Display, { pick, draw }: Handlers = {}) {
    this.#display = display;
    this.#pick = pick;
    this.middle = new Middle(draw);
    this.el = h("div", "board", this.#rivals, this.middle.el, this.status.el, this.#near);
  }

  /** Show a frame. Cards fly from where the last one had them or, if `fresh`, are dealt. */
  show(frame: Frame, seating: Seating, fresh = false): void {
    this.#seat(seating);
    const hands = this.#seats.map((seat) => seat.hand);
    const { tempo } = this.#display;
    const before = tempo && !fresh && this.#frame;
    const arrive = before && departures(hands, this.middle, before);
    this.#seats.forEach((seat, at) => {
      const cards = frame.hands[at] ?? 0;
      const sorted = typeof cards === "number" ? cards : this.#display.sorted(cards);
      seat.show(sorted, frame.turn === at, frame.notes[at] ?? "", frame.turn !== null);
    });
    this.middle.show(frame, seating);
    mark(
      this.#rivals,
      "round",
      hands.length > 3 && frame.hands.some((cards) => Number.isInteger(cards)),
    );
    if (arrive) arrive(frame, tempo);
    if (fresh && tempo) deal(hands, this.middle, tempo);
    this.#frame = frame;
  }

  /** Seat the players clockwise from the bottom, unless they already sit so. */
  #seat({ names, levels, seat }: Seating): void {
    const key = JSON.stringify([names, levels, seat]);
    if (key === this.#seating) return;
    this.#seating = key;
    this.#frame = undefined;
    this.#seats = names.map(
      (name, at) => new Seat(name, levels[at] ?? "", at === seat ? this.#pick : undefined),
    );
    const all = this.#seats.map(({ el }) => el);
    this.own = this.#seats[seat]?.hand;
    this.#near.replaceChildren(all[seat] ?? "");
    this.#rivals.replaceChildren(...all.slice(seat + 1), ...all.slice(0, seat));
  }
}
