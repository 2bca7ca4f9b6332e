/** A small dialog over the felt. Esc or a click elsewhere closes it, and does nothing else. */

import { focused, isShown } from "../bridge/focus";
import { button, h } from "./dom";

export class Panel {
  #root: HTMLElement;
  #el: HTMLElement | null = null;
  #opener: HTMLElement | null = null;
  kind = "";

  constructor(root: HTMLElement, closed: AbortSignal) {
    this.#root = root;
    root.addEventListener("keydown", (event) => this.#onKey(event));
    root.addEventListener("click", (event) => this.#onClick(event), true);
    const closeIfOutside = (event: Event) => event.composedPath().includes(root) || this.close();
    root.ownerDocument.addEventListener("pointerdown", closeIfOutside, {
      capture: true,
      signal: closed,
    });
  }

  /** Show `content` under a title. A `footer`, and a last button that closes it, stay in sight. */
  open(kind: string, title: string, content: Node[], closeLabel = "Close", footer: Node[] = []) {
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
    const close = button(closeLabel, () => this.close());
    this.#el = h(
      "div",
      attributes,
      h("p", "title", title),
      body,
      h("div", "row", ...footer, close),
    );
    this.#root.append(this.#el);
    this.#tabStops()[0]?.focus({ preventScroll: true });
    this.#el.scrollIntoView({ block: "nearest" });
  }

  close(): void {
    if (this.#el && focused(this.#el)) {
      (isShown(this.#opener) ? this.#opener : this.#root)?.focus({ preventScroll: true });
    }
    this.#el?.remove();
    this.#el = null;
    this.kind = "";
  }

  #tabStops(): HTMLElement[] {
    const all =
      this.#el?.querySelectorAll<HTMLElement>("button,select,input,textarea,[tabindex]") ?? [];
    return [...all, ...this.#alongside()].filter((el) => !el.matches("details:not([open]) div *"));
  }

  /** What can be pressed outside the panel without closing it: Last card, while calling a suit. */
  #alongside(): HTMLElement[] {
    const lastCard = this.#root.querySelector<HTMLElement>(".c8-last-card:not([hidden])");
    return this.kind === "suits" && lastCard ? [lastCard] : [];
  }

  #onClick(event: Event): void {
    const path = event.composedPath();
    if (!this.#el || [this.#el, ...this.#alongside()].some((el) => path.includes(el))) return;
    event.stopPropagation();
    this.close();
  }

  #onKey(event: KeyboardEvent): void {
    if (!this.#el) return;
    if (event.key === "Escape") this.close();
    const arrows = this.kind === "suits" && /^Arrow/.test(event.key);
    if (event.key !== "Tab" && !arrows) return;
    event.preventDefault();
    const stops = this.#tabStops();
    const back = arrows ? /Left|Up/.test(event.key) : event.shiftKey;
    const at = stops.indexOf(event.target as HTMLElement);
    stops.at(back ? Math.max(at, 0) - 1 : (at + 1) % stops.length)?.focus();
  }
}
