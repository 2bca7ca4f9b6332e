/** First, previous, play, next, last, a slider and a speed. */
import { button, enable, h, icon, set, write } from "./dom";
import { menu } from "./menu";

const PLAY = "M-5-8L8 0L-5 8Z";
const PAUSE = "M-7-8h5V8h-5ZM2-8h5V8H2Z";
const SPEEDS: [number, string][] = [
  [2000, "Slow"],
  [1000, "Normal"],
  [400, "Fast"],
];

export class Transport {
  el: HTMLElement;
  #step = 0;
  #last = 0;
  #pause = 1000;
  #timer = 0;
  #go: (step: number) => void;
  #slider = h("input", { type: "range", min: 0, "aria-label": "Move" });
  #place = h("span", "place");
  #play = button("", () => (this.#timer ? this.stop() : this.#start()));
  #backward = [
    this.#key("First move", "M-8-8h3V8h-3ZM8-8V8L-4 0Z", () => 0),
    this.#key("Previous move", "M4-9L7-6L1 0L7 6L4 9L-5 0Z", () => this.#step - 1),
  ];
  #forward = [
    this.#key("Next move", "M-4-9L-7-6L-1 0L-7 6L-4 9L5 0Z", () => this.#step + 1),
    this.#key("Last move", "M8-8H5V8h3ZM-8-8V8L4 0Z", () => this.#last),
  ];

  constructor(go: (step: number) => void, closed: AbortSignal) {
    this.#go = go;
    this.#slider.oninput = () => this.jump(this.#slider.valueAsNumber);
    const field = { name: "speed", label: "Speed", value: this.#pause, options: SPEEDS };
    const speed = menu(field, (pause) => {
      this.#pause = pause;
    });
    const keys = h("div", "row", ...this.#backward, this.#play, ...this.#forward);
    this.el = h("div", "transport", keys, this.#slider, this.#place, speed);
    closed.addEventListener("abort", () => this.stop());
    this.stop();
  }

  show(step: number, last: number): void {
    [this.#step, this.#last] = [step, last];
    set(this.#slider, { max: last });
    this.#slider.value = `${step}`;
    write(this.#place, `${step} / ${last}`);
    for (const el of this.#backward) enable(el, step > 0);
    for (const el of this.#forward) enable(el, step < last);
    if (step === last) this.stop();
  }

  /** Go to a step by hand, which ends autoplay. */
  jump(step: number): void {
    this.stop();
    this.#go(Math.max(0, Math.min(step, this.#last)));
  }

  stop(): void {
    clearTimeout(this.#timer);
    this.#timer = 0;
    this.#face("Autoplay", PLAY);
  }

  #start(): void {
    this.#face("Pause", PAUSE);
    this.#tick(this.#step < this.#last ? this.#step + 1 : 0);
  }

  #tick(step: number): void {
    this.#timer = setTimeout(() => this.#tick(this.#step + 1), this.#pause);
    this.#go(step);
  }

  #face(label: string, outline: string): void {
    if (this.#play.title === label) return;
    set(this.#play, { "aria-label": label, title: label });
    this.#play.replaceChildren(icon(outline));
  }

  #key(label: string, outline: string, target: () => number): HTMLElement {
    const attributes = { class: "button", "aria-label": label, title: label };
    return button(icon(outline), () => this.jump(target()), attributes);
  }
}
