/** The felt and everything on it. The table, the viewer and the quiz all draw with this. */
import type { Display } from "./display";
import { h, mark } from "./dom";
import { deal, moves, type Places, survey } from "./flights";
import type { Hand } from "./hand";
import { Middle } from "./middle";
import { travel } from "./motion";
import type { Frame, Seating } from "./scene";
import { Seat } from "./seat";
import { Status } from "./status";

const FLIGHT = 380;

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
  #takeOff = 0;
  #noted?: { places: Places[]; until: number };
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
    this.#fly(frame, hands, fresh);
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
    this.#frame = frame;
  }

  /** Note where the cards lie while Python thinks. Once it has answered, that costs a layout. */
  expectMove(): void {
    const places = survey(this.#seats.map((seat) => seat.hand));
    this.#noted = { places, until: performance.now() + 100 };
  }

  /** Flights are aimed just before the next paint, when the page must be laid out anyway. */
  #fly(frame: Frame, hands: Hand[], fresh: boolean): void {
    const { tempo } = this.#display;
    cancelAnimationFrame(this.#takeOff);
    const places = performance.now() < (this.#noted?.until ?? 0) ? this.#noted?.places : undefined;
    this.#noted = undefined;
    if (!tempo) return;
    const before = this.#frame;
    const trips = fresh
      ? deal(hands, this.middle)
      : before && moves(hands, this.middle, places ?? survey(hands), before, frame);
    if (trips)
      this.#takeOff = requestAnimationFrame(() => travel(trips(), FLIGHT * Math.max(tempo, 0.6)));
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
