/** Works out which cards moved between two frames, forwards or backwards. */

import type { Frame } from "../scene";
import { count, type Hand } from "./hand";
import type { Middle } from "./middle";
import { cancelTrips, type Trip } from "./motion";

/** Where each card of one hand lies on the screen. */
export type Places = Map<string, DOMRect>;

/** The wait between cards that are played together, as a part of the time that a trip takes. */
const PLAY_STAGGER = 0.45;
/** The same, between cards that arrive in a hand together. */
const DRAW_STAGGER = 0.2;

const faceIn = (slot: HTMLElement) => slot.firstElementChild as HTMLElement;
const rectOf = (el: Element) => el.getBoundingClientRect();

/** Where each hand's cards lie now. */
export function measureHands(hands: Hand[]): Places[] {
  return hands.map((hand) => {
    const places: Places = new Map();
    for (const [key, slot] of hand.slots) places.set(key, rectOf(faceIn(slot)));
    return places;
  });
}

/** The trips that lead from one frame, whose cards lay at `places`, to the next, now in the page. */
export function moveTrips(
  hands: Hand[],
  middle: Middle,
  places: Places[],
  before: Frame,
  after: Frame,
): Trip[] {
  for (const hand of hands) cancelTrips(hand.el);
  const forward = after.step > before.step;
  const playIsTakenBack = !forward && topHasChanged(before, after);
  const source = rectOf(playIsTakenBack ? middle.pile : middle.stock);
  const trips: Trip[] = [];
  for (const [seat, hand] of hands.entries()) {
    const old: Places = places[seat] ?? new Map();
    const gain = count(after.hands[seat] ?? 0) - count(before.hands[seat] ?? 0);
    trips.push(...handTrips(hand, old, gain > 0 ? source : undefined));
    if (gain < 0) trips.push(...leavingTrips(hand, old, middle, cardsPlayed(before, after, -gain)));
  }
  const reshuffled = forward && after.stock > before.stock;
  if (reshuffled) trips.push({ el: middle.back, from: rectOf(middle.pile), flight: true });
  return trips;
}

function topHasChanged(before: Frame, after: Frame): boolean {
  return after.pile.at(-1) !== before.pile.at(-1);
}

/** The cards to fly to the pile from a hand that has `lost` some. A jump flies only the top one. */
function cardsPlayed(before: Frame, after: Frame, lost: number): string[] {
  if (after.step <= before.step || !topHasChanged(before, after)) return [];
  const isOneMove = after.step === before.step + 1;
  return after.pile.slice(isOneMove ? -lost : -1);
}

/** Fly the cards `played` from a hand to the pile. With none, a draw goes back to the stock. */
function leavingTrips(hand: Hand, old: Places, middle: Middle, played: string[]): Trip[] {
  const vacated = vacatedPlace(hand, old);
  if (!vacated) return [];
  if (played.length === 0) return [{ el: middle.back, from: vacated, flight: true }];
  return played.map((card, index) => ({
    el: middle.faces.get(card) ?? middle.back,
    from: old.get(card) ?? vacated,
    flight: true,
    wait: index * PLAY_STAGGER,
  }));
}

/** Slide the cards that stay in a hand, and fly any new ones in from `source`. */
function handTrips(hand: Hand, old: Places, source?: DOMRect): Trip[] {
  const trips: Trip[] = [];
  let arrivals = 0;
  for (const [key, slot] of hand.slots) {
    const el = faceIn(slot);
    const oldPlace = old.get(key);
    // A long face-down hand gains no node, so its last card stands in for the new one.
    const standsIn = arrivals === 0 && slot === hand.el.lastChild;
    if (source && (!oldPlace || standsIn)) {
      trips.push({ el, from: source, flight: true, wait: arrivals * DRAW_STAGGER });
      arrivals += 1;
    } else if (oldPlace) {
      trips.push({ el, from: oldPlace, flight: false });
    }
  }
  return trips;
}

/** Where the card lay that has left a hand; or, if no node has left, where the last card lay. */
function vacatedPlace(hand: Hand, old: Places): DOMRect | undefined {
  const keys = [...old.keys()];
  const key = keys.findLast((each) => !hand.slots.has(each)) ?? keys.at(-1);
  return key === undefined ? undefined : old.get(key);
}

/** The trips of a deal: a card to each hand in turn, from the stock. */
export function dealTrips(hands: Hand[], middle: Middle): Trip[] {
  const from = rectOf(middle.stock);
  const trips: Trip[] = [];
  for (const [seat, { slots }] of hands.entries()) {
    for (const [round, slot] of [...slots.values()].entries()) {
      const wait = (round + seat / hands.length) / slots.size;
      trips.push({ el: faceIn(slot), from, flight: true, wait });
    }
  }
  return trips;
}
