/** The middle of the table: the stock, the pile, and the signs beside them. */

import type { Words } from "../bridge/words";
import type { Frame, Seating } from "../scene";
import { button, h, icon, setAttributes, setChildren, setClass, setText } from "../ui/dom";
import { capital, cardName, face, pip, suitName } from "./card";
import { count } from "./hand";

const ARROW = "M8 3.5A8.7 8.7 0 1 1 7-5M8-10V-4H2";
/** In degrees, either way. */
const MOST_TILT = 6;
const MOST_METER_CELLS = 20;
/** The meter warns when the hand has room for no more than this many cards. */
const NEARLY_FULL = 2;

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
  #words: Words;

  /** With `draw`, the stock is a button; and with `look`, the pile. */
  constructor(words: Words, draw?: () => void, look?: () => void) {
    this.#words = words;
    this.stock = heap("stock", draw);
    this.pile = heap("pile", look);
    this.stock.append(this.back, this.#count);
    this.left.append(this.#leftSigns);
    const cards = h("div", "centre", this.stock, this.pile, this.#banner);
    this.el = h("div", "middle", this.left, cards, this.#rightSigns);
  }

  show(frame: Frame, seating: Seating): void {
    const words = this.#words;
    const canDraw = this.stock.tagName === "BUTTON";
    const label = canDraw
      ? words.ngettext(
          "Draw from the stock, {count} left",
          "Draw from the stock, {count} left",
          frame.stock,
        )
      : words.ngettext("Stock, {count} left", "Stock, {count} left", frame.stock);
    setAttributes(this.stock, { "aria-label": label });
    setText(this.#count, `${frame.stock}`);
    setClass(this.stock, "empty", !frame.stock);
    setClass(this.stock, "thick", frame.stock > 3);
    this.faces = new Map(frame.pile.map((card) => [card, this.faces.get(card) ?? tilted(card)]));
    setChildren(this.pile, [...this.faces.values()]);
    const card = cardName(words, frame.pile.at(-1) ?? "");
    setAttributes(this.pile, { "aria-label": words.gettext("Pile: {card}", { card }) });
    this.#banner.replaceChildren(frame.banner ? h("span", "", frame.banner) : "");
    this.#leftSigns.replaceChildren(direction(words, frame));
    this.#rightSigns.replaceChildren(
      called(words, frame),
      owed(words, frame),
      meter(words, frame, seating),
    );
  }
}

/** The stock or the pile: a button if a click on it can `act`, and otherwise a picture. */
function heap(name: string, act?: () => void): HTMLElement {
  if (act) return button("", act, { class: name, "data-once": "" });
  return h("div", { class: name, role: "img" });
}

/** A card's face at its own slight angle, which comes from its name and so never changes. */
function tilted(card: string): HTMLElement {
  const scrambled = card.charCodeAt(0) * 7 + card.charCodeAt(1) * 5;
  const degrees = (scrambled % (2 * MOST_TILT + 1)) - MOST_TILT;
  const el = face(card);
  el.style.transform = `rotate(${degrees}deg)`;
  return el;
}

/** The sign that shows which way play goes, among three or more. */
function direction(words: Words, { hands, direction, turn }: Frame): Node | string {
  if (hands.length < 3 || turn === null) return "";
  if (direction > 0) return h("p", "sign", icon(ARROW, "arrow"), words.gettext("Clockwise"));
  return h("p", "sign", icon(ARROW, "arrow back"), words.gettext("Anticlockwise"));
}

/** The sign that shows the suit that a wild card called. */
function called(words: Words, { called, turn }: Frame): Node | string {
  if (!called || turn === null) return "";
  const suit = suitName(words, called);
  // Translators: a small sign beside the pile, which names the suit that a wild card called.
  const text = words.gettext("{suit} called", { suit });
  return h("p", "sign called", pip(called), capital(text));
}

/** The sign that shows how many cards the player to move must take. */
function owed(words: Words, { owed }: Frame): Node | string {
  if (owed === 0) return "";
  // Translators: a small sign, under a large number such as +2: the cards that must be drawn.
  const text = words.ngettext("card owed", "cards owed", owed);
  return h("p", "sign", h("b", "owed", `+${owed}`), text);
}

/** The sign that shows how near a solitaire hand is to its limit. */
function meter(words: Words, { hands }: Frame, { hand_limit: limit }: Seating): Node | string {
  if (!limit) return "";
  const held = count(hands[0] ?? 0);
  const range = { "aria-valuemin": 0, "aria-valuenow": held, "aria-valuemax": limit };
  const bar = h("span", {
    class: "meter",
    role: "meter",
    "aria-label": words.gettext("Cards in hand"),
    ...range,
  });
  bar.style.cssText = `--full:${held / limit};--cells:${Math.min(limit, MOST_METER_CELLS)}`;
  setClass(bar, "near", limit - held <= NEARLY_FULL);
  // Translators: a small sign: the hand holds {held} cards, and its limit is {limit}.
  return h("p", "sign", bar, words.gettext("Hand {held} of {limit}", { held, limit }));
}
