/** What stands in place of the hand while a shared screen passes from one person to the next. */
import type { Words } from "../bridge/words";
import type { Cover } from "../scene";
import { button, h, setText } from "../ui/dom";
import { SecondTapGuard } from "./second-tap";

export class CoverBox {
  el: HTMLElement;
  button: HTMLElement;
  #title = h("p", "title");
  #recap = h("p", "facts");
  #guard = new SecondTapGuard();

  constructor(words: Words, uncover: () => void) {
    this.button = button(words.gettext("Show my cards"), uncover, "button primary");
    // A key held down on the last card played would show the next hand to the wrong person.
    this.button.onkeydown = (event) => {
      if (event.repeat) event.preventDefault();
    };
    this.el = h("div", { class: "cover", hidden: true }, this.#title, this.#recap, this.button);
  }

  /** Show a cover, or none. `afterMove` says that a hand has only just been played from. */
  show(cover: Cover | null, afterMove: boolean): void {
    if (cover && this.el.hidden && afterMove) this.#guard.wait([this.button]);
    this.el.hidden = !cover;
    setText(this.#title, cover?.title ?? "");
    setText(this.#recap, cover?.recap.join(" ") ?? "");
  }
}
