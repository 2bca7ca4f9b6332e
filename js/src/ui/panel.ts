/** A small dialog over the felt. Esc or a click elsewhere closes it, and does nothing else. */

import { focused, isShown } from "../bridge/focus";
import type { Words } from "../bridge/words";
import { button, h } from "./dom";

export class Panel {
  #root: HTMLElement;
  #el: HTMLElement | null = null;
  #opener: HTMLElement | null = null;
  /** What the open panel is for, such as "suits". It is empty when none is open. */
  kind = "";
  #words: Words;

  constructor(root: HTMLElement, words: Words, closed: AbortSignal) {
    this.#words = words;
    this.#root = root;
    root.addEventListener("keydown", (event) => this.#onKey(event));
    root.addEventListener("click", (event) => this.#onClick(event), true);
    const closeIfOutside = (event: Event) => {
      if (!event.composedPath().includes(root)) this.close();
    };
    root.ownerDocument.addEventListener("pointerdown", closeIfOutside, {
      capture: true,
      signal: closed,
    });
  }

  /** Show `content` under a title. A `footer`, and a last button that closes it, stay in sight. */
  open(kind: string, title: string, content: Node[], closeLabel?: string, footer: Node[] = []) {
    this.close();
    this.#opener = focused(this.#root);
    this.kind = kind;
    const body = h("div", "body", ...content);
    const attributes = {
      class: `panel ${kind}`,
      role: "dialog",
      "aria-label": title,
      tabindex: -1,
    };
    const close = button(closeLabel ?? this.#words.gettext("Close"), () => this.close());
    const buttons = h("div", "row", ...footer, close);
    this.#el = h("div", attributes, h("p", "title", title), body, buttons);
    this.#root.append(this.#el);
    this.#tabStops()[0]?.focus({ preventScroll: true });
    this.reveal();
  }

  /** Scroll to any open panel, or to its top if it is taller than the window. */
  reveal(): void {
    this.#el?.scrollIntoView({ block: "nearest" });
    this.#el?.querySelector(".c8-title")?.scrollIntoView({ block: "nearest" });
  }

  /** Close any panel. If it had the focus, that returns to the control that opened it. */
  close(): void {
    if (this.#el && focused(this.#el)) {
      const next = isShown(this.#opener) ? this.#opener : this.#root;
      next?.focus({ preventScroll: true });
    }
    this.#el?.remove();
    this.#el = null;
    this.kind = "";
  }

  /** The controls that Tab goes round while the panel is open. */
  #tabStops(): HTMLElement[] {
    const controls = "button,select,input,textarea,[tabindex]";
    const own = this.#el?.querySelectorAll<HTMLElement>(controls) ?? [];
    const isFoldedAway = (el: Element) => el.matches("details:not([open]) div *");
    return [...own, ...this.#alongside()].filter((el) => isShown(el) && !isFoldedAway(el));
  }

  /** What can be pressed outside the panel without closing it: Last card, while calling a suit. */
  #alongside(): HTMLElement[] {
    const lastCard = this.#root.querySelector<HTMLElement>(".c8-last-card:not([hidden])");
    return this.kind === "suits" && lastCard ? [lastCard] : [];
  }

  /** Let a click outside the open panel close it, and do nothing else. */
  #onClick(event: Event): void {
    if (!this.#el) return;
    const path = event.composedPath();
    if ([this.#el, ...this.#alongside()].some((el) => path.includes(el))) return;
    event.stopPropagation();
    this.close();
  }

  /** Close on Esc, and keep Tab within the panel. Among suits, the arrow keys move too. */
  #onKey(event: KeyboardEvent): void {
    if (!this.#el) return;
    if (event.key === "Escape") this.close();
    else if (event.key === "Tab") this.#moveFocus(event, event.shiftKey);
    else if (this.kind === "suits" && event.key.startsWith("Arrow"))
      this.#moveFocus(event, event.key === "ArrowLeft" || event.key === "ArrowUp");
  }

  /** Focus the next control or the one before, going round past either end. */
  #moveFocus(event: KeyboardEvent, backwards: boolean): void {
    event.preventDefault();
    const stops = this.#tabStops();
    const index = stops.indexOf(event.target as HTMLElement);
    const next = backwards ? Math.max(index, 0) - 1 : (index + 1) % stops.length;
    stops.at(next)?.focus();
  }
}
