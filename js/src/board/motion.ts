/** Everything that moves. The page is always in its final state; motion only leads up to it. */
import { h } from "../ui/dom";

const EASING = "cubic-bezier(.25,.7,.3,1)";
/** A slide within a hand takes this part of the time of a flight. */
const SLIDE_TIME = 0.7;
/** A card that would move by fewer pixels than this stays still. */
const SHORTEST_TRIP = 2;
const CONFETTI_SCRAPS = 60;

const prefersLessMotion = (): boolean => matchMedia("(prefers-reduced-motion: reduce)").matches;

/** A card on its way from `from` to where it now lies. A flight passes over other cards. */
export interface Trip {
  el: HTMLElement;
  from: DOMRect;
  flight: boolean;
  /** How long it waits to leave, as a part of the time that a trip takes. */
  wait?: number;
}

/** Set cards off. All are measured before any moves, which keeps it to one layout of the page. */
export function animateTrips(trips: Trip[], ms: number): void {
  if (prefersLessMotion()) return;
  const ends = trips.map((trip) => ({ ...trip, to: trip.el.getBoundingClientRect() }));
  for (const { el, from, to, flight, wait = 0 } of ends) {
    const x = from.x + from.width / 2 - to.x - to.width / 2;
    const y = from.y + from.height / 2 - to.y - to.height / 2;
    if (!to.width || Math.hypot(x, y) < SHORTEST_TRIP) continue;
    // A card that is leaving the stock must not catch the next click on the stock.
    const onTop = flight ? { zIndex: 5, pointerEvents: "none" } : {};
    const start = { translate: `${x}px ${y}px`, scale: `${from.width / to.width}`, ...onTop };
    const timing = { duration: flight ? ms : ms * SLIDE_TIME, delay: wait * ms, easing: EASING };
    el.animate([start, { translate: "0 0", scale: "1", ...onTop }], {
      ...timing,
      fill: "backwards",
    });
  }
}

/** End the trips of the cards in `el`, so that they can be measured where they belong. */
export function cancelTrips(el: HTMLElement): void {
  for (const motion of el.getAnimations({ subtree: true })) {
    if (motion.constructor === Animation) motion.cancel();
  }
}

/** Shake a card from side to side, to show that it was refused. */
export function shake(el: Element | null | undefined): void {
  if (!prefersLessMotion())
    el?.animate({ translate: ["0", "-7px", "6px", "-4px", "3px", "0"] }, 360);
}

/** Shower confetti over `el`. */
export function celebrate(el: HTMLElement): void {
  if (prefersLessMotion()) return;
  const shower = h("div", "confetti");
  el.append(shower);
  const falls = Array.from({ length: CONFETTI_SCRAPS }, (_, index) => {
    const scrap = shower.appendChild(h("i"));
    scrap.style.cssText = `left:${Math.random() * 100}%;background:hsl(${index * 47} 90% 65%)`;
    const fall = { top: ["-4%", "104%"], rotate: ["0deg", `${Math.random() * 900}deg`] };
    const timing = { duration: 1400 + Math.random() * 900, delay: Math.random() * 600 };
    return scrap.animate(fall, { ...timing, easing: "ease-in" }).finished;
  });
  Promise.allSettled(falls).then(() => shower.remove());
}
