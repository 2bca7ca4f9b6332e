/** What stands in place of the hand while a shared screen passes from one person to the next. */
import type { Cover } from "../scene";
import { button, h, setEnabled, setText } from "../ui/dom";

/** A second tap or Enter, meant for the card just played, must not open the next hand. */
const WAIT_MS = 800;

export class CoverBox {
  #timer = 0;
  el: HTMLElement;
  button: HTMLElement;
  #title = h("p", "title");
  #recap = h("p", "facts");

  constructor(uncover: () => void) {
    this.button = button("Show my cards", uncover, "button primary");
    // Enter held down on the last card played would show the next hand to the wrong person.
    this.button.onkeydown = (event) => void (event.repeat && event.preventDefault());
    this.el = h("div", { class: "cover", hidden: true }, this.#title, this.#recap, this.button);
  }

  /** `afterMove`: the hand that was showing has only just been played from. */
  show(cover: Cover | null, afterMove: boolean): void {
    if (cover && this.el.hidden && afterMove) {
      setEnabled(this.button, false);
      clearTimeout(this.#timer);
      this.#timer = setTimeout(() => setEnabled(this.button, true), WAIT_MS);
    }
    this.el.hidden = !cover;
    setText(this.#title, cover?.title ?? "");
    setText(this.#recap, cover?.recap.join(" ") ?? "");
  }
}
