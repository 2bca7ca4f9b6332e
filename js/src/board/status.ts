/** The one line that says what just happened and what to do next. */
import { h, setClass, setText } from "../ui/dom";

export class Status {
  #narration = h("span");
  #prompt = h("strong");
  /** For a screen's own words, in HTML. */
  extra = h("span");
  // Not atomic: a screen reader says only the half that changed.
  el = h(
    "div",
    { class: "status", role: "status", "aria-atomic": false },
    this.#narration,
    " ",
    this.#prompt,
    this.extra,
  );
  #usual = { narration: "", prompt: "" };

  say(narration: string, prompt: string): void {
    this.#usual = { narration, prompt };
    this.warn("");
  }

  /** Show a refusal in place of the usual words; with no text, go back to them. */
  warn(text: string): void {
    const { narration, prompt } = text ? { narration: text, prompt: "" } : this.#usual;
    setClass(this.el, "warning", text);
    setText(this.#narration, narration);
    setText(this.#prompt, prompt);
  }
}
