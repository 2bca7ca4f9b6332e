/** The part of Settings that repeats a deal: its number, and who led it. */
import type { Words } from "../bridge/words";
import type { DealRequest } from "../scene";
import { h } from "../ui/dom";
import { menu } from "../ui/menu";

export class DealChoice {
  #number: HTMLInputElement;
  #leaderMenu = h("div", { hidden: true });
  el: HTMLElement;
  #leader = 0;
  #words: Words;

  constructor(words: Words) {
    this.#words = words;
    this.#number = h("input", {
      type: "text",
      inputmode: "numeric",
      placeholder: words.pgettext("a deal's number, when none is typed", "Any"),
    });
    this.el = h(
      "div",
      "form",
      h("label", "menu", words.gettext("Deal number"), this.#number),
      this.#leaderMenu,
    );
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
    // Translators: the label of a menu of players: who plays first.
    const choices = {
      name: "first",
      label: this.#words.gettext("Led by"),
      value: this.#leader,
      options,
    };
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
