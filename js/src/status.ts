/** The one line that says what just happened and what to do next. */
import { h, mark, write } from "./dom";

export class Status {
  #told = h("span");
  #next = h("strong");
  // Not atomic: a screen reader says only the half that changed.
  el = h(
    "p",
    { class: "status", role: "status", "aria-atomic": false },
    this.#told,
    " ",
    this.#next,
  );
  #usual: [string, string] = ["", ""];

  say(told: string, next: string): void {
    this.#usual = [told, next];
    this.warn("");
  }

  /** Show a refusal in place of the usual words; with no text, go back to them. */
  warn(text: string): void {
    const [told, next] = text ? [text, ""] : this.#usual;
    mark(this.el, "warning", text);
    write(this.#told, told);
    write(this.#next, next);
  }
}
