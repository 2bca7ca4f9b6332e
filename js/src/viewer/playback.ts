/** First, previous, play, next, last, a slider and a speed. */

import { isChord } from "../bridge/keys";
import { gettext_noop, type Words } from "../bridge/words";
import { button, h, icon, setAttributes, setEnabled, setText } from "../ui/dom";
import { menu } from "../ui/menu";

/** The outline of each button's icon. */
const ICONS = {
  first: "M-8-8h3V8h-3ZM8-8V8L-4 0Z",
  previous: "M4-9L7-6L1 0L7 6L4 9L-5 0Z",
  play: "M-5-8L8 0L-5 8Z",
  pause: "M-7-8h5V8h-5ZM2-8h5V8H2Z",
  next: "M-4-9L-7-6L-1 0L-7 6L-4 9L5 0Z",
  last: "M8-8H5V8h3ZM-8-8V8L4 0Z",
};
/** Milliseconds from one move to the next. */
const SPEEDS = [
  { value: 2000, label: gettext_noop("Slow") },
  { value: 1000, label: gettext_noop("Normal") },
  { value: 400, label: gettext_noop("Fast") },
];

export class Playback {
  el: HTMLElement;
  #step = 0;
  #last = 0;
  #pause = 1000;
  #timer = 0;
  #go: (step: number) => void;
  #slider: HTMLInputElement;
  #counter = h("span", "place");
  #play = button("", () => this.#toggleAutoplay());
  #backward: HTMLElement[];
  #forward: HTMLElement[];
  #words: Words;

  /** `go` is called with each step to show. Autoplay ends once `closed` is aborted. */
  constructor(words: Words, go: (step: number) => void, closed: AbortSignal) {
    this.#words = words;
    this.#slider = h("input", {
      type: "range",
      min: 0,
      "aria-label": words.pgettext("the slider that goes through a game's moves", "Move"),
    });
    this.#backward = [
      this.#stepButton(words.gettext("First move"), ICONS.first, () => 0),
      this.#stepButton(words.gettext("Previous move"), ICONS.previous, () => this.#step - 1),
    ];
    this.#forward = [
      this.#stepButton(words.gettext("Next move"), ICONS.next, () => this.#step + 1),
      this.#stepButton(words.gettext("Last move"), ICONS.last, () => this.#last),
    ];
    this.#go = go;
    this.#slider.oninput = () => this.jump(this.#slider.valueAsNumber);
    // Left to itself, a slider takes Down for back, while the list of moves runs downward.
    this.#slider.onkeydown = (event) => {
      const by = { ArrowUp: -1, ArrowDown: 1 }[event.key];
      if (!by || isChord(event)) return;
      event.preventDefault();
      this.jump(this.#step + by);
    };
    const options = SPEEDS.map(({ value, label }) => ({ value, label: words.gettext(label) }));
    const choices = { name: "speed", label: words.gettext("Speed"), value: this.#pause, options };
    const speed = menu(choices, (pause) => {
      this.#pause = pause;
    });
    const buttons = h("div", "row", ...this.#backward, this.#play, ...this.#forward);
    this.el = h("div", "transport", buttons, this.#slider, this.#counter, speed);
    closed.addEventListener("abort", () => this.stop());
    this.stop();
  }

  /** Set the controls to a step of a game whose last step is `last`. */
  show(step: number, last: number): void {
    this.#step = step;
    this.#last = last;
    setAttributes(this.#slider, { max: last });
    this.#slider.value = `${step}`;
    setText(this.#counter, `${step} / ${last}`);
    for (const el of this.#backward) setEnabled(el, step > 0);
    for (const el of this.#forward) setEnabled(el, step < last);
    if (step === last) this.stop();
  }

  /** Go to a step by hand, which ends autoplay. */
  jump(step: number): void {
    this.stop();
    this.#go(Math.max(0, Math.min(step, this.#last)));
  }

  /** End autoplay. */
  stop(): void {
    clearTimeout(this.#timer);
    this.#timer = 0;
    this.#labelPlayButton(this.#words.gettext("Autoplay"), ICONS.play);
  }

  /** End autoplay if it is running, and else start it: from the deal, if the game is at its end. */
  #toggleAutoplay(): void {
    if (this.#timer) {
      this.stop();
      return;
    }
    this.#labelPlayButton(this.#words.pgettext("button", "Pause"), ICONS.pause);
    this.#tick(this.#step < this.#last ? this.#step + 1 : 0);
  }

  /** Show a step, and set the timer for the next one. */
  #tick(step: number): void {
    this.#timer = setTimeout(() => this.#tick(this.#step + 1), this.#pause);
    this.#go(step);
  }

  /** Give the autoplay button a name and an icon. */
  #labelPlayButton(label: string, outline: string): void {
    if (this.#play.title === label) return;
    setAttributes(this.#play, { "aria-label": label, title: label });
    this.#play.replaceChildren(icon(outline));
  }

  /** Return a button with an icon, which goes to the step that `target` gives. */
  #stepButton(label: string, outline: string, target: () => number): HTMLElement {
    const attributes = { class: "button", "aria-label": label, title: label };
    return button(icon(outline), () => this.jump(target()), attributes);
  }
}
