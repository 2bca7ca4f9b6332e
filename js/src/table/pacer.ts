/** Lets frames through one at a time, slowly enough to follow. Python never waits. */

import type { TableFrame, TableScene } from "../scene";
import type { Preferences } from "../ui/preferences";

const PAUSE = { now: 0, brisk: 380, slow: 950 };
/** How long a drawn card shows before the cover comes down, at any speed of play. */
const LONG_PAUSE = 2000;
/** Past this many, a script is playing, and nobody is following. */
const MOST_WAITING = 80;

export class Pacer {
  #queue: TableFrame[] = [];
  #epoch = -1;
  #lastStep = -1;
  #shownAt = 0;
  #timer = 0;
  #preferences: Preferences;
  #show: (frame: TableFrame) => void;

  constructor(preferences: Preferences, closed: AbortSignal, show: (frame: TableFrame) => void) {
    this.#preferences = preferences;
    this.#show = show;
    closed.addEventListener("abort", () => clearTimeout(this.#timer));
  }

  /** Whether every frame has been shown. */
  get idle(): boolean {
    return !this.#queue.length;
  }

  /** Queue the frames of a scene that are new. A view that has just opened starts at the last. */
  enqueue({ epoch, frames }: TableScene): void {
    const hasJustOpened = this.#epoch < 0;
    if (epoch !== this.#epoch) {
      this.#epoch = epoch;
      this.#queue = [];
      this.#lastStep = -1;
    }
    this.#queue.push(...frames.filter(({ step }) => step > this.#lastStep));
    if (hasJustOpened || this.#queue.length > MOST_WAITING) {
      this.#queue = this.#queue.slice(-1).map((frame) => ({ ...frame, pace: "now" }));
    }
    this.#lastStep = frames.at(-1)?.step ?? -1;
    this.#advance();
  }

  /** Show each queued frame whose time has come, and set a timer for the next. */
  #advance(): void {
    clearTimeout(this.#timer);
    while (this.#queue[0]) {
      const frame = this.#queue[0];
      const wait = this.#shownAt + this.#pauseBefore(frame) - performance.now();
      if (wait > 0) {
        this.#timer = setTimeout(() => this.#advance(), wait);
        return;
      }
      this.#queue.shift();
      this.#shownAt = performance.now();
      this.#show(frame);
    }
  }

  /** The milliseconds between the frame before and this one. */
  #pauseBefore({ pace }: TableFrame): number {
    return pace === "long" ? LONG_PAUSE : PAUSE[pace] * this.#preferences.tempo;
  }
}
