/** The review: a chart of the chance to win, and the moves that cost most. */

import type { Words } from "../bridge/words";
import type { MistakeRow, ReviewChart } from "../scene";
import { button, h, setText } from "../ui/dom";
import { plot } from "../ui/plot";

/** Return the sentence that stands above a review's list of mistakes. */
function mistakesHeading(words: Words, { mistakes, unit }: ReviewChart): string {
  if (mistakes.length === 0) return words.gettext("No move was clearly worse than the best one.");
  if (unit === "draws") return words.gettext("The moves that cost most, in draws");
  return words.gettext("The moves that cost most, in percentage points");
}

/** Return how far from the chart's left edge a step lies, as a CSS length. */
function leftOffset(step: number, review: ReviewChart): string {
  const lastStep = Math.max(review.heights.length - 1, 1);
  return `${(step / lastStep) * 100}%`;
}

export class Chart {
  el = h("div", "review");
  #bar: HTMLProgressElement;
  #cursor = h("i", "cursor");
  #chanceNow = h("b");
  #review: ReviewChart | null = null;
  #goTo: (step: number) => void;
  #words: Words;

  /** `goTo` is called with the step that the reader clicks on. */
  constructor(words: Words, goTo: (step: number) => void) {
    this.#words = words;
    this.#bar = h("progress", { max: 1, "aria-label": words.gettext("Reviewing") });
    this.#goTo = goTo;
  }

  /** Show how far Python has got, from 0 to 1. */
  progress(fraction: number): void {
    this.#bar.value = fraction;
    if (!this.#bar.isConnected)
      this.el.replaceChildren(h("p", "heading", this.#words.gettext("Reviewing…")), this.#bar);
  }

  /** Draw a review, or nothing for null. */
  fill(review: ReviewChart | null): void {
    this.#review = review;
    this.el.replaceChildren();
    if (!review) return;
    this.el.append(
      h("p", "heading", review.title, " ", this.#chanceNow),
      this.#plot(review),
      h("p", "facts", mistakesHeading(this.#words, review)),
      ...review.mistakes.map((mistake) => this.#mistakeButton(mistake)),
    );
  }

  /** Say that the review is hidden. Even its chart would tell how good another seat's hand was. */
  withhold(): void {
    this.#review = null;
    const note = this.#words.gettext(
      "The review is of another hand, so this view hides it. Show all hands to see it.",
    );
    this.el.replaceChildren(h("p", "facts", note));
  }

  /** Move the cursor to a step, and show the figure there. */
  show(step: number): void {
    if (!this.#review) return;
    this.#cursor.style.left = leftOffset(step, this.#review);
    setText(this.#chanceNow, this.#review.figures[step] ?? "");
  }

  /** Return a button that tells of a mistake, and leads to the position before it. */
  #mistakeButton({ step, cost, text }: MistakeRow): HTMLElement {
    const el = button(h("b", "cost", cost), () => this.#goTo(step), "move");
    const line = this.#words.gettext("Move {number}: {text}", { number: step + 1, text });
    el.append(h("span", "", line));
    return el;
  }

  /** Return the line chart, with a dot for each mistake. A click on it goes to that step. */
  #plot(review: ReviewChart): HTMLElement {
    const el = plot(this.#words, review.heights, review.title);
    if (review.unit !== "draws") el.append(h("small", "", "50%"));
    el.append(this.#cursor);
    for (const { step } of review.mistakes) {
      const dot = h("i", "dot");
      dot.style.left = leftOffset(step, review);
      dot.style.bottom = `${review.heights[step]}%`;
      el.append(dot);
    }
    el.onclick = ({ clientX }) => {
      const { x, width } = el.getBoundingClientRect();
      const fraction = (clientX - x) / width;
      this.#goTo(Math.round(fraction * (review.heights.length - 1)));
    };
    return el;
  }
}
