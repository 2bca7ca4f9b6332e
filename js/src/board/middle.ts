/** The middle of the table: the stock, the pile, and the signs beside them. */

import type { Frame, Seating } from "../scene";
import { button, h, icon, setAttributes, setChildren, setClass, setText } from "../ui/dom";
import { cardName, face, pip, SUITS } from "./card";
import { count } from "./hand";

const ARROW = "M8 3.5A8.7 8.7 0 1 1 7-5M8-10V-4H2";

export class Middle {
  stock: HTMLElement;
  back = face();
  /** The pile's faces by card, top last. */
  faces = new Map<string, HTMLElement>();
  pile: HTMLElement;
  /** Left of the stock, for a screen's own controls. */
  left = h("div", "side left");
  el: HTMLElement;
  #leftSigns = h("div", "signs");
  #rightSigns = h("div", "side right");
  #count = h("span", "badge");
  #banner = h("div", { class: "banner", "aria-hidden": true });

  /** With `draw`, the stock is a button; and with `look`, the pile. */
  constructor(draw?: () => void, look?: () => void) {
    const heap = (name: string, act?: () => void) =>
      act
        ? button("", act, { class: name, "data-once": "" })
        : h("div", { class: name, role: "img" });
    [this.stock, this.pile] = [heap("stock", draw), heap("pile", look)];
    this.stock.append(this.back, this.#count);
    this.left.append(this.#leftSigns);
    const cards = h("div", "centre", this.stock, this.pile, this.#banner);
    this.el = h("div", "middle", this.left, cards, this.#rightSigns);
  }

  show(frame: Frame, seating: Seating): void {
    const stock = this.stock.tagName === "BUTTON" ? "Draw from the stock" : "Stock";
    setAttributes(this.stock, { "aria-label": `${stock}, ${frame.stock} left` });
    setText(this.#count, `${frame.stock}`);
    setClass(this.stock, "empty", !frame.stock);
    setClass(this.stock, "thick", frame.stock > 3);
    this.faces = new Map(frame.pile.map((card) => [card, this.faces.get(card) ?? tilted(card)]));
    setChildren(this.pile, [...this.faces.values()]);
    setAttributes(this.pile, { "aria-label": `Pile: ${cardName(frame.pile.at(-1) ?? "")}` });
    this.#banner.replaceChildren(frame.banner && h("span", "", frame.banner));
    this.#leftSigns.replaceChildren(direction(frame));
    this.#rightSigns.replaceChildren(called(frame), owed(frame), meter(frame, seating));
  }
}

/** Each card lands at its own slight angle, the same every time. */
function tilted(card: string): HTMLElement {
  const el = face(card);
  el.style.transform = `rotate(${((card.charCodeAt(0) * 7 + card.charCodeAt(1) * 5) % 13) - 6}deg)`;
  return el;
}

function direction({ hands, direction, turn }: Frame): Node | string {
  if (hands.length < 3 || turn === null) return "";
  const arrow = icon(ARROW, direction > 0 ? "arrow" : "arrow back");
  return h("p", "sign", arrow, direction > 0 ? "Clockwise" : "Anticlockwise");
}

function called({ called, turn }: Frame): Node | string {
  return called && turn !== null
    ? h("p", "sign called", pip(called), `${SUITS[called]} called`)
    : "";
}

function owed({ owed }: Frame): Node | string {
  return owed ? h("p", "sign", h("b", "owed", `+${owed}`), "cards owed") : "";
}

function meter({ hands }: Frame, { hand_limit: limit }: Seating): Node | string {
  if (!limit) return "";
  const held = count(hands[0] ?? 0);
  const range = { "aria-valuemin": 0, "aria-valuenow": held, "aria-valuemax": limit };
  const bar = h("span", { class: "meter", role: "meter", "aria-label": "Cards in hand", ...range });
  bar.style.cssText = `--full:${held / limit};--cells:${Math.min(limit, 20)}`;
  setClass(bar, "near", limit - held < 3);
  return h("p", "sign", bar, `Hand ${held} of ${limit}`);
}
