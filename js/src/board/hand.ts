/** One player's cards. A card keeps its node for as long as it stays in the hand. */

import { focused } from "../bridge/focus";
import type { Words } from "../bridge/words";
import type { Cards } from "../scene";
import { button, h, setAttributes, setChildren, setClass } from "../ui/dom";
import { onKeys } from "../ui/shortcuts";
import { cardName, face } from "./card";

/** More backs than this say nothing that the count does not. */
const MOST_BACKS = 12;
/** On a wide table, a longer hand is split into two even rows. */
const LONGEST_ROW = 18;

/** How many cards a hand has, face up or face down. */
export const count = (cards: Cards): number => (typeof cards === "number" ? cards : cards.length);

/** The keys of the backs that stand for so many face-down cards. */
function backKeys(size: number): string[] {
  return Array.from({ length: Math.min(size, MOST_BACKS) }, (_, index) => `${index}`);
}

export class Hand {
  el = h("div", { class: "hand", role: "group" });
  /** By card name, or for backs by a number. Each is the strip that the next card leaves showing. */
  slots = new Map<string, HTMLElement>();
  #pick?: (card: string) => void;
  #focusIndex = 0;
  #shown = "";
  #words: Words;

  /** `label` names the hand for screen readers. With `pick`, the cards are buttons. */
  constructor(words: Words, label: string, pick?: (card: string) => void) {
    this.#words = words;
    this.#pick = pick;
    setAttributes(this.el, { "aria-label": label });
    this.el.addEventListener("focusin", () => this.#rememberFocus());
    if (pick) {
      onKeys(this.el, {
        ArrowLeft: () => this.#focusCard(this.#focusIndex - 1),
        ArrowRight: () => this.#focusCard(this.#focusIndex + 1),
        Home: () => this.#focusCard(0),
        End: () => this.#focusCard(-1),
      });
    }
  }

  /** Show these cards face up or, given a number, so many backs. */
  show(cards: Cards): void {
    const shown = JSON.stringify(cards);
    if (shown === this.#shown) return;
    this.#shown = shown;
    const open = typeof cards !== "number";
    const keys = open ? cards : backKeys(cards);
    this.slots = new Map(keys.map((key) => [key, this.slots.get(key) ?? this.#slot(key, open)]));
    setChildren(this.el, this.#all());
    const row = keys.length > LONGEST_ROW ? Math.ceil(keys.length / 2) : keys.length;
    this.el.style.cssText = `--cards:${keys.length};--row:${Math.max(row, 1)}`;
    setClass(this.el, "open", open);
    this.#rememberFocus();
  }

  /** The card to focus: of those that Tab stops at, or else of all, the nearest to the last focus. */
  nearestPlayable(): HTMLElement | undefined {
    const all = this.#all();
    const tabStops = all.filter((el) => el.tabIndex === 0);
    const candidates = tabStops.length > 0 ? tabStops : [...all];
    const distance = (el: HTMLElement) => Math.abs(all.indexOf(el) - this.#focusIndex);
    return candidates.sort((one, other) => distance(one) - distance(other))[0];
  }

  /** Focus the card at an index, going round past either end. */
  #focusCard(index: number): void {
    const card = this.#all().at(index % this.slots.size);
    card?.focus();
  }

  #all(): HTMLElement[] {
    return [...this.slots.values()];
  }

  #rememberFocus(): void {
    const active = focused(this.el);
    if (active) this.#focusIndex = this.#all().indexOf(active);
  }

  /** Make the node for a card that is `open`, or else for a back. */
  #slot(card: string, open: boolean): HTMLElement {
    if (!open) return h("span", "card", face());
    const attributes = { class: "card", "aria-label": cardName(this.#words, card) };
    return this.#pick
      ? button(face(card), () => this.#pick?.(card), attributes)
      : h("span", { ...attributes, role: "img" }, face(card));
  }
}
