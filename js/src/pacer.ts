/** Lets frames through one at a time, slowly enough to follow. Python never waits. */
import type { Display } from "./display";
import type { TableFrame, TableScene } from "./scene";

const PAUSE = { now: 0, brisk: 380, slow: 950 };
/** Past this many, a script is playing, and nobody is following. */
const MOST_WAITING = 80;

export class Pacer {
  #queue: TableFrame[] = [];
  #line = -1;
  #step = -1;
  #shownAt = 0;
  #timer = 0;
  #display: Display;
  #show: (frame: TableFrame) => void;

  constructor(display: Display, closed: AbortSignal, show: (frame: TableFrame) => void) {
    this.#display = display;
    this.#show = show;
    closed.addEventListener("abort", () => clearTimeout(this.#timer));
  }

  /** Whether every frame has been shown. */
  get idle(): boolean {
    return !this.#queue.length;
  }

  /** Queue the frames of a scene that are new. A view that has just opened starts at the last. */
  take({ line, frames }: TableScene): void {
    const first = this.#line < 0;
    if (line !== this.#line) [this.#line, this.#queue, this.#step] = [line, [], -1];
    this.#queue.push(...frames.filter(({ step }) => step > this.#step));
    if (first || this.#queue.length > MOST_WAITING) {
      this.#queue = this.#queue.slice(-1).map((frame) => ({ ...frame, pace: "now" }));
    }
    this.#step = frames.at(-1)?.step ?? -1;
    this.#advance();
  }

  #advance(): void {
    clearTimeout(this.#timer);
    for (let frame = this.#queue[0]; frame; frame = this.#queue[0]) {
      const wait = this.#shownAt + PAUSE[frame.pace] * this.#display.tempo - performance.now();
      if (wait > 0) {
        this.#timer = setTimeout(() => this.#advance(), wait);
        return;
      }
      this.#queue.shift();
      this.#shownAt = performance.now();
      this.#show(frame);
    }
  }
}
