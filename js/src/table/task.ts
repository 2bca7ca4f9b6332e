/** A lesson's task: its prompt above the cards, and the marking of a try beside the status. */
import type { Board } from "../board/board";
import type { TableScene } from "../scene";
import { button, h, setClass, setMarkup } from "../ui/dom";
import { type Context, offers, type Published } from "../ui/screen";

export class Task {
  #prompt = h("div", "task");
  #verdict: HTMLElement;
  #again: HTMLElement;
  #next: HTMLElement;
  #nextPosition: HTMLElement;

  constructor(board: Board, { link, words }: Context) {
    this.#again = button(
      words.gettext("Try again"),
      () => link.ask({ action: "reset" }),
      "button primary",
    );
    this.#next = button(words.gettext("Next puzzle"), () => link.ask({ action: "next_puzzle" }));
    this.#nextPosition = button(words.gettext("Next position"), () =>
      link.ask({ action: "next_position" }),
    );
    this.#verdict = board.status.extra;
    board.el.prepend(this.#prompt);
    board.status.el.after(h("div", "row tries", this.#again, this.#next, this.#nextPosition));
  }

  /** Where the keyboard goes once a try is over. */
  get focusTarget(): HTMLElement | undefined {
    return [this.#again, this.#next, this.#nextPosition].find((el) => !el.hidden);
  }

  /** A win is marked once the player has seen it, and a miss at once. */
  show(scene: Published<TableScene>, idle: boolean): void {
    const { prompt = "", right = null, why = "" } = scene.task ?? {};
    const marked = right === false || idle;
    setMarkup(this.#prompt, prompt);
    setMarkup(this.#verdict, marked ? why : "");
    setClass(this.#verdict, "verdict", true);
    setClass(this.#verdict, "missed", right === false);
    this.#again.hidden = right !== false;
    this.#next.hidden = !(idle && scene.ending && offers(scene, "next_puzzle"));
    setClass(this.#next, "primary", right);
    this.#nextPosition.hidden = !(right !== null && marked && offers(scene, "next_position"));
    setClass(this.#nextPosition, "primary", right);
  }
}
