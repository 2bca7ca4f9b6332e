/** The Practise button, with its progress while Python looks for positions. */

import type { Link } from "../bridge/link";
import type { Words } from "../bridge/words";
import type { Request } from "../scene";
import { button, h, setText } from "./dom";

export class Practise {
  el: HTMLElement;
  #link: Link<Request>;
  #onOpened: () => void;
  #bar: HTMLProgressElement;
  /** Python's words, when it has found nothing to practise. */
  #note = h("span", { "aria-live": "polite" });

  /** `onOpened` is called once the table with the positions has replaced this screen. */
  constructor(link: Link<Request>, words: Words, onOpened: () => void) {
    this.#bar = h("progress", {
      max: 1,
      "aria-label": words.gettext("Looking for positions to practise"),
    });
    this.#link = link;
    this.#onOpened = onOpened;
    this.#bar.hidden = true;
    const start = button(
      words.pgettext("button", "Practise"),
      () => this.#search(),
      "button primary",
    );
    this.el = h("div", "row practise", start, this.#bar, this.#note);
  }

  /** Remove the note, which was about other games. */
  clear(): void {
    setText(this.#note, "");
  }

  async #search(): Promise<void> {
    if (!this.#bar.hidden) return; // A search is under way.
    const usualListener = this.#link.onProgress;
    this.#link.onProgress = (fraction) => {
      this.#bar.value = fraction;
    };
    this.clear();
    this.#bar.value = 0;
    this.#bar.hidden = false;
    const { note = "" } = await this.#link.ask({ action: "practise" });
    this.#bar.hidden = true;
    this.#link.onProgress = usualListener;
    setText(this.#note, note);
    if (!this.el.isConnected) this.#onOpened();
  }
}
