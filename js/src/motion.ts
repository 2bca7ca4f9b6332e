/** Everything that moves. The page is always in its final state; motion only leads up to it. */
import { h } from "./dom";

const calm = (): boolean => matchMedia("(prefers-reduced-motion: reduce)").matches;

/** Bring a card to where it now lies from where it was. A flight passes over other cards. */
export function travel(el: HTMLElement, from: DOMRect, ms: number, flight: boolean, delay = 0) {
  if (!ms || calm()) return;
  const to = el.getBoundingClientRect();
  const x = from.x + from.width / 2 - to.x - to.width / 2;
  const y = from.y + from.height / 2 - to.y - to.height / 2;
  if (!to.width || Math.hypot(x, y) < 2) return;
  // A card that is leaving the stock must not catch the next click on the stock.
  const air = flight ? { zIndex: 5, pointerEvents: "none" } : {};
  const start = { translate: `${x}px ${y}px`, scale: `${from.width / to.width}`, ...air };
  const timing = { duration: ms, delay, easing: "cubic-bezier(.25,.7,.3,1)" };
  const motion = new KeyframeEffect(el, [start, { translate: "0 0", scale: "1", ...air }], timing);
  motion.updateTiming({ fill: "backwards" });
  new Animation(motion).play();
}

/** Say no. */
export function shake(el: Element | null | undefined): void {
  if (!calm()) el?.animate({ translate: ["0", "-7px", "6px", "-4px", "3px", "0"] }, 360);
}

/** Shower paper over `el`. */
export function celebrate(el: HTMLElement): void {
  if (calm()) return;
  const shower = h("div", "confetti");
  el.append(shower);
  const falls = Array.from({ length: 60 }, (_, at) => {
    const scrap = shower.appendChild(h("i"));
    scrap.style.cssText = `left:${Math.random() * 100}%;background:hsl(${at * 47} 90% 65%)`;
    const fall = { top: ["-4%", "104%"], rotate: ["0deg", `${Math.random() * 900}deg`] };
    const timing = { duration: 1400 + Math.random() * 900, delay: Math.random() * 600 };
    return scrap.animate(fall, { ...timing, easing: "ease-in" }).finished;
  });
  Promise.allSettled(falls).then(() => shower.remove());
}
