/** The part of Settings that repeats a deal: its number, and who led it. */
import type { DealRequest } from "../scene";
import { h } from "../ui/dom";
import { menu } from "../ui/menu";

export class DealChoice {
  #number = h("input", { type: "text", inputmode: "numeric", placeholder: "Any" });
  #leaderMenu = h("div", { hidden: true });
  el = h("div", "form", h("label", "menu", "Deal number", this.#number), this.#leaderMenu);
  #leader = 0;

  constructor() {
    // Only a numbered deal has a leader to choose. In any other, the lead moves one seat on.
    this.#number.oninput = () => {
      this.#leaderMenu.hidden = this.#number.value.trim() === "";
    };
  }

  reset(): void {
    this.#number.value = "";
    this.#leader = 0;
    this.#leaderMenu.hidden = true;
  }

  /** Offer the players of the next deal as its leader. */
  showSeats(names: string[]): void {
    if (this.#leader >= names.length) this.#leader = 0;
    this.#leaderMenu.replaceChildren();
    if (names.length === 1) return;
    const options = names.map((label, value) => ({ value, label }));
    const choices = { name: "first", label: "Led by", value: this.#leader, options };
    this.#leaderMenu.append(
      menu(choices, (seat) => {
        this.#leader = seat;
      }),
    );
  }

  /** The request that deals this choice, or nothing if what was typed is not a deal's number. */
  request(): DealRequest | undefined {
    const number = this.#number.value.trim();
    if (!/^\d{0,19}$/.test(number)) return undefined;
    return { action: "deal", number, first: this.#leader };
  }
}
