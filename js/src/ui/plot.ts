/** A line chart of values from 0 to 100, with a dashed line at half height. */
import type { Words } from "../bridge/words";
import { h } from "./dom";

export function plot(words: Words, heights: number[], caption: string): HTMLElement {
  const last = Math.max(heights.length - 1, 1);
  const line = heights.map((height, at) => `${at} ${100 - height}`).join("L");
  const label = words.gettext("Chart. {caption}", { caption });
  const el = h("div", { class: "plot", role: "img", "aria-label": label });
  el.innerHTML = `<svg viewBox="0 0 ${last} 100" preserveAspectRatio="none"><path d="M0 100L${line}V100Z"/><path d="M0 50H${last}"/><path d="M${line}"/></svg>`;
  return el;
}
