/** The Show menu: all hands, or only what one seat saw. */

import type { ViewerScene } from "../scene";
import { h } from "../ui/dom";
import { menu } from "../ui/menu";
import type { Model } from "../ui/screen";

const ALL = -1;

/** Set a trait. The viewer goes on with no kernel; there is just nobody to tell. */
export function tell(model: Model, ...change: Parameters<Model["set"]>): void {
  try {
    model.set(...change);
    model.save_changes();
  } catch {}
}

export class Perspective {
  el = h("div", "show");
  /** The seat whose view is shown, or null for all hands. */
  seat: number | null = null;
  #model: Model;
  #onChoice: () => void;

  constructor(model: Model, onChoice: () => void) {
    this.#model = model;
    this.#onChoice = onChoice;
  }

  /** Take up the last choice for a new game. If it lacks that seat, hands still stay hidden. */
  open({ viewer, perspective, seating: { names } }: ViewerScene): void {
    const chosen = this.#model.get("_perspectives")?.[viewer] ?? perspective ?? ALL;
    const value = chosen < names.length ? chosen : 0;
    this.seat = value < 0 ? null : value;
    const seats = names.map((name, seat) => ({
      value: seat,
      label: `What ${name === "You" ? "you" : name} saw`,
    }));
    const options = [{ value: ALL, label: "All hands" }, ...seats];
    const choices = { name: "perspective", label: "Show", value, options };
    this.el.replaceChildren(menu(choices, (seat) => this.#choose(viewer, seat)));
  }

  /** Whether to show what only this seat knows or, for null, what no seat does. */
  sees(seat: number | null): boolean {
    return this.seat === null || this.seat === seat;
  }

  #choose(viewer: number, seat: number): void {
    this.seat = seat < 0 ? null : seat;
    tell(this.#model, "_perspectives", { ...this.#model.get("_perspectives"), [viewer]: seat });
    this.#onChoice();
  }
}
