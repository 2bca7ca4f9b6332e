/** Works out which cards moved between two frames, forwards or backwards, and sends them off. */
import { count, type Hand } from "./hand";
import type { Middle } from "./middle";
import { travel } from "./motion";
import type { Frame } from "./scene";

const FLIGHT = 380;

const faceIn = (slot: HTMLElement) => slot.firstElementChild as HTMLElement;
const where = (el: Element) => el.getBoundingClientRect();

/** Note where the cards lie. Call the result once the new frame is in place. */
export function departures(
  hands: Hand[],
  middle: Middle,
  before: Frame,
): (after: Frame, tempo: number) => void {
  const places = hands.map(
    ({ slots }) => new Map([...slots].map(([key, slot]) => [key, where(faceIn(slot))])),
  );
  return (after, tempo) => {
    const ms = FLIGHT * Math.max(tempo, tempo && 0.6);
    const gain = (seat: number) => count(after.hands[seat] ?? 0) - count(before.hands[seat] ?? 0);
    const takenBack = after.step < before.step && after.pile.at(-1) !== before.pile.at(-1);
    hands.forEach((hand, seat) => {
      const old = places[seat] ?? new Map<string, DOMRect>();
      const source = where(takenBack ? middle.pile : middle.stock);
      settle(hand, old, gain(seat) > 0 ? source : null, ms);
      if (gain(seat) < 0) leave(hand, old, middle, before, after, ms);
    });
    if (after.stock > before.stock && after.step > before.step) {
      travel(middle.back, where(middle.pile), ms, true);
    }
  };
}

/** Slide the cards that stay, and fly new ones in from `source`. */
function settle(hand: Hand, old: Map<string, DOMRect>, source: DOMRect | null, ms: number): void {
  let arrivals = 0;
  for (const [key, slot] of hand.slots) {
    const el = faceIn(slot);
    for (const motion of el.getAnimations())
      if (!(motion instanceof CSSTransition)) motion.cancel();
    // A long face-down hand gains no node, so its last card stands in for the new one.
    const standIn = source && !arrivals && slot === hand.el.lastChild;
    const from = standIn ? undefined : old.get(key);
    if (from) travel(el, from, ms * 0.7, false);
    else if (source) travel(el, source, ms, true, (arrivals++ * ms) / 5);
  }
}

/** Fly a card that left a hand to the pile or, going backwards, to the stock. */
function leave(
  hand: Hand,
  old: Map<string, DOMRect>,
  middle: Middle,
  before: Frame,
  after: Frame,
  ms: number,
): void {
  const top = after.pile.at(-1) ?? "";
  const gone = [...old].findLast(([key]) => !hand.slots.has(key)) ?? [...old].at(-1);
  const from = old.get(top) ?? gone?.[1];
  const played = after.step > before.step && top !== before.pile.at(-1);
  const el = played ? middle.faces.get(top) : middle.back;
  if (el && from) travel(el, from, ms, true);
}

/** Deal: a card to each hand in turn, from the stock. */
export function deal(hands: Hand[], middle: Middle, tempo: number): void {
  const stock = where(middle.stock);
  hands.forEach((hand, seat) => {
    [...hand.slots.values()].forEach((slot, at) => {
      const order = (at + seat / hands.length) / hand.slots.size;
      travel(faceIn(slot), stock, FLIGHT * tempo, true, order * 450 * tempo);
    });
  });
}
