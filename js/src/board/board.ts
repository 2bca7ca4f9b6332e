/** The felt and everything on it. The table, the viewer and the quiz all draw with this. */

import type { Words } from "../bridge/words";
import type { Frame, Seating } from "../scene";
import { h, setClass } from "../ui/dom";
import type { Preferences } from "../ui/preferences";
import { dealTrips, measureHands, moveTrips, type Places } from "./flights";
import type { Hand } from "./hand";
import { Middle } from "./middle";
import { animateTrips, type Trip } from "./motion";
import { Seat } from "./seat";
import { Status } from "./status";

const FLIGHT_MS = 380;
/** Flights follow the speed of play, but are never quicker than this part of their usual time. */
const QUICKEST_FLIGHT = 0.6;
/** How long the cards can be trusted to lie where `expectMove` found them. */
const MEASURED_FOR_MS = 100;
/** With more players than this, the opponents sit in rows, and none at the sides. */
const MOST_SEATS_IN_A_ROUND = 5;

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
  #words: Words;

  constructor(preferences: Preferences, words: Words, { pick, draw, look }: Handlers = {}) {
    this.#words = words;
    this.#preferences = preferences;
    this.#pick = pick;
    this.middle = new Middle(words, draw, look);
    this.el = h("div", "board", this.#opponents, this.middle.el, this.status.el, this.#nearSide);
  }

  /** Show a frame. Cards fly from where the last one had them or, if `newDeal`, are dealt. */
  show(frame: Frame, seating: Seating, newDeal = false): void {
    this.#arrangeSeats(seating);
    this.#animate(frame, newDeal);
    for (const [index, seat] of this.#seats.entries()) {
      const cards = frame.hands[index] ?? 0;
      const sorted = typeof cards === "number" ? cards : this.#preferences.sorted(cards);
      seat.show(sorted, frame, index);
    }
    this.middle.show(frame, seating);
    const someAreFaceDown = frame.hands.some((cards) => typeof cards === "number");
    const isLarge = this.#seats.length > MOST_SEATS_IN_A_ROUND;
    setClass(this.#opponents, "many", isLarge);
    setClass(this.#opponents, "round", this.#seats.length > 3 && someAreFaceDown && !isLarge);
    this.#frame = frame;
  }

  #hands(): Hand[] {
    return this.#seats.map((seat) => seat.hand);
  }

  /** Note where the cards lie while Python thinks. Once it has answered, that costs a layout. */
  expectMove(): void {
    const places = measureHands(this.#hands());
    this.#measured = { places, until: performance.now() + MEASURED_FOR_MS };
  }

  /** Fly the cards to this frame just before the next paint, when the page is laid out anyway. */
  #animate(frame: Frame, newDeal: boolean): void {
    const { tempo } = this.#preferences;
    cancelAnimationFrame(this.#animationRequest);
    const findTrips = tempo > 0 ? this.#planTrips(frame, newDeal) : undefined;
    this.#measured = undefined;
    if (!findTrips) return;
    const duration = FLIGHT_MS * Math.max(tempo, QUICKEST_FLIGHT);
    this.#animationRequest = requestAnimationFrame(() => animateTrips(findTrips(), duration));
  }

  /** A function that lists the cards' trips once `frame` is drawn. The first frame has none. */
  #planTrips(frame: Frame, newDeal: boolean): (() => Trip[]) | undefined {
    const hands = this.#hands();
    const before = this.#frame;
    if (newDeal) return () => dealTrips(hands, this.middle);
    if (!before) return undefined;
    const measured = this.#measured;
    const isRecent = measured && performance.now() < measured.until;
    const places = isRecent ? measured.places : measureHands(hands);
    return () => moveTrips(hands, this.middle, places, before, frame);
  }

  /** Seat the players clockwise from the bottom, unless they already sit so. */
  #arrangeSeats({ names, you, bots, seat: bottom }: Seating): void {
    const key = JSON.stringify([names, bots, bottom]);
    if (key === this.#seatingKey) return;
    this.#seatingKey = key;
    this.#frame = undefined;
    this.#seats = names.map((name, seat) => {
      const pick = seat === bottom ? this.#pick : undefined;
      return new Seat(this.#words, name, seat === you, bots[seat] ?? "", pick);
    });
    const all = this.#seats.map(({ el }) => el);
    this.ownHand = this.#seats[bottom]?.hand;
    this.#nearSide.replaceChildren(all[bottom] ?? "");
    this.#opponents.replaceChildren(...all.slice(bottom + 1), ...all.slice(0, bottom));
  }
}
