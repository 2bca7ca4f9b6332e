/** The review: a chart of the chance to win, and the moves that cost most. */

import type { ReviewChart } from "../scene";
import { button, h, setText } from "../ui/dom";
import { plot } from "../ui/plot";

export class Chart {
  el = h("div", "review");
  #bar = h("progress", { max: 1, "aria-label": "Reviewing" });
  #cursor = h("i", "cursor");
  #chanceNow = h("b");
  #review: ReviewChart | null = null;

  /** Show how far Python has got. */
  progress(fraction: number): void {
    this.#bar.value = fraction;
    if (!this.#bar.isConnected) this.el.replaceChildren(h("p", "heading", "Reviewing…"), this.#bar);
  }

  fill(review: ReviewChart | null, go: (step: number) => void): void {
    this.#review = review;
    this.el.replaceChildren();
    if (!review) return;
    const rows = review.mistakes.map(({ step, cost, text }) => {
      const el = button(h("b", "cost", cost), () => go(step), "move");
      el.append(h("span", "", `Move ${step + 1}: ${text}`));
      return el;
    });
    const verdict = rows.length
      ? `The moves that cost most, in ${review.unit}`
      : "No move was clearly worse than the best one.";
    const heading = h("p", "heading", review.title, " ", this.#chanceNow);
    this.el.append(heading, this.#plot(review, go), h("p", "facts", verdict), ...rows);
  }

  /** Stand in for another seat's review. Even its chart tells how good a hidden hand was. */
  withhold(): void {
    this.#review = null;
    const words = "The review is of another hand, so this view hides it. Show all hands to see it.";
    this.el.replaceChildren(h("p", "facts", words));
  }

  show(step: number): void {
    const figures = this.#review?.figures ?? [];
    this.#cursor.style.left = `${(step / Math.max(figures.length - 1, 1)) * 100}%`;
    setText(this.#chanceNow, figures[step] ?? "");
  }

  #plot({ title, unit, heights, mistakes }: ReviewChart, go: (step: number) => void): HTMLElement {
    const last = Math.max(heights.length - 1, 1);
    const el = plot(heights, title);
    const dots = mistakes.map(({ step }) => {
      const dot = h("i", "dot");
      dot.style.cssText = `left:${(step / last) * 100}%;bottom:${heights[step]}%`;
      return dot;
    });
    el.append(unit === "draws" ? "" : h("small", "", "50%"), this.#cursor, ...dots);
    el.onclick = ({ clientX }) => {
      const { x, width } = el.getBoundingClientRect();
      go(Math.round(((clientX - x) / width) * last));
    };
    return el;
  }
}
