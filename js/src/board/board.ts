/** The felt and everything on it. The table, the viewer and the quiz all draw with this. */

import type { Frame, Seating } from "../scene";
import { h, setClass } from "../ui/dom";
import type { Preferences } from "../ui/preferences";
import { dealTrips, measureHands, moveTrips, type Places } from "./flights";
import type { Hand } from "./hand";
import { Middle } from "./middle";
import { animateTrips } from "./motion";
import { Seat } from "./seat";
import { Status } from "./status";

const FLIGHT_MS = 380;

interface Handlers {
  pick?: (card: string) => void;
  draw?: () => void;
  look?: () => void;
}

export class Board {
  status = new Status();
  middle: Middle;
  el: HTMLElement;
  /** The hand at the bottom. */
  ownHand?: Hand;
  #opponents = h("div", "rivals");
  #nearSide = h("div", "near-side");
  #seats: Seat[] = [];
  #seatingKey = "";
  #frame?: Frame;
  #animationRequest = 0;
  #measured?: { places: Places[]; until: number };
  #preferences: Preferences;
  #pick: Handlers["pick"];

  constructor(preferences: Preferences, { pick, draw, look }: Handlers = {}) {
    this.#preferences = preferences;
    this.#pick = pick;
    this.middle = new Middle(draw, look);
    this.el = h("div", "board", this.#opponents, this.middle.el, this.status.el, this.#nearSide);
  }

  /** Show a frame. Cards fly from where the last one had them or, if `newDeal`, are dealt. */
  show(frame: Frame, seating: Seating, newDeal = false): void {
    this.#arrangeSeats(seating);
    const hands = this.#seats.map((seat) => seat.hand);
    this.#animate(frame, hands, newDeal);
    this.#seats.forEach((seat, at) => {
      const cards = frame.hands[at] ?? 0;
      const sorted = typeof cards === "number" ? cards : this.#preferences.sorted(cards);
      seat.show(sorted, frame, at);
    });
    this.middle.show(frame, seating);
    setClass(
      this.#opponents,
      "round",
      hands.length > 3 && frame.hands.some((cards) => Number.isInteger(cards)),
    );
    this.#frame = frame;
  }

  /** Note where the cards lie while Python thinks. Once it has answered, that costs a layout. */
  expectMove(): void {
    const places = measureHands(this.#seats.map((seat) => seat.hand));
    this.#measured = { places, until: performance.now() + 100 };
  }

  /** Flights are aimed just before the next paint, when the page must be laid out anyway. */
  #animate(frame: Frame, hands: Hand[], newDeal: boolean): void {
    const { tempo } = this.#preferences;
    cancelAnimationFrame(this.#animationRequest);
    const places =
      performance.now() < (this.#measured?.until ?? 0) ? this.#measured?.places : undefined;
    this.#measured = undefined;
    if (!tempo) return;
    const before = this.#frame;
    const trips = newDeal
      ? dealTrips(hands, this.middle)
      : before && moveTrips(hands, this.middle, places ?? measureHands(hands), before, frame);
    if (trips)
      this.#animationRequest = requestAnimationFrame(() =>
        animateTrips(trips(), FLIGHT_MS * Math.max(tempo, 0.6)),
      );
  }

  /** Seat the players clockwise from the bottom, unless they already sit so. */
  #arrangeSeats({ names, bots, seat }: Seating): void {
    const key = JSON.stringify([names, bots, seat]);
    if (key === this.#seatingKey) return;
    this.#seatingKey = key;
    this.#frame = undefined;
    this.#seats = names.map(
      (name, at) => new Seat(name, bots[at] ?? "", at === seat ? this.#pick : undefined),
    );
    const all = this.#seats.map(({ el }) => el);
    this.ownHand = this.#seats[seat]?.hand;
    this.#nearSide.replaceChildren(all[seat] ?? "");
    this.#opponents.replaceChildren(...all.slice(seat + 1), ...all.slice(0, seat));
  }
}
