/** Display settings. They change nothing in the game, so the browser keeps them. */
import { gettext_noop, type Words } from "../bridge/words";
import type { Choices } from "./menu";

const KEY = "crazy8-display";
/** An option is stored as its English text, whatever the language in which it was chosen. */
const MENUS = {
  speed: {
    label: gettext_noop("Speed of play"),
    options: [
      gettext_noop("Normal"),
      gettext_noop("Slow"),
      gettext_noop("Fast"),
      gettext_noop("Instant"),
    ],
  },
  sort: {
    label: gettext_noop("Sort cards"),
    options: [gettext_noop("By suit"), gettext_noop("By rank")],
  },
  deck: {
    label: gettext_noop("Deck"),
    options: [gettext_noop("Two colours"), gettext_noop("Four colours")],
  },
  // Translators: how many cards one click on the stock draws: until there is a choice, or one.
  draws: {
    label: gettext_noop("One click draws"),
    options: [gettext_noop("Until a choice"), gettext_noop("One card")],
  },
};
const TEMPO: Record<string, number> = { Slow: 1.7, Fast: 0.45, Instant: 0 };
type Name = keyof typeof MENUS;

export class Preferences {
  #chosen: Partial<Record<Name, string>> = {};
  #root: HTMLElement;

  constructor(root: HTMLElement, closed: AbortSignal) {
    this.#root = root;
    // A choice made on one table holds for the others on the page.
    window.addEventListener(KEY, () => this.#load(), { signal: closed });
    this.#load();
  }

  #load(): void {
    try {
      this.#chosen = { ...JSON.parse(localStorage.getItem(KEY) ?? "{}") };
    } catch {
      // A sandboxed frame has no storage, and gets the defaults.
    }
    this.#applyDeck();
  }

  /** What every pause and flight is multiplied by. */
  get tempo(): number {
    return TEMPO[this.#chosen.speed ?? ""] ?? 1;
  }

  /** A hand in the chosen order. Python sends it by rank; suits alternate in colour. */
  sorted(cards: string[]): string[] {
    if (this.#chosen.sort === "By rank") return cards;
    return [..."CDSH"].flatMap((suit) => cards.filter((card) => card.endsWith(suit)));
  }

  /** Whether one click makes all the forced draws. `usual` is the table's own default. */
  drawsOn(usual: boolean): boolean {
    return this.#chosen.draws ? this.#chosen.draws === "Until a choice" : usual;
  }

  /** A menu for each setting. The one for draws starts at the table's own default. */
  menus(words: Words, usuallyDrawsOn = true): Choices<string>[] {
    const chosen: Partial<Record<string, string>> = {
      ...this.#chosen,
      draws: this.drawsOn(usuallyDrawsOn) ? "Until a choice" : "One card",
    };
    return Object.entries(MENUS).map(([name, { label, options }]) => ({
      name,
      label: words.gettext(label),
      value: chosen[name] ?? options[0] ?? "",
      options: options.map((option) => ({ value: option, label: words.gettext(option) })),
    }));
  }

  /** Make and store a choice, and tell the other widgets on the page. */
  choose(name: string, value: string): void {
    this.#chosen[name as Name] = value;
    this.#applyDeck();
    try {
      localStorage.setItem(KEY, JSON.stringify(this.#chosen));
      window.dispatchEvent(new Event(KEY));
    } catch {
      // Without storage, the choice lasts as long as this widget.
    }
  }

  #applyDeck(): void {
    this.#root.classList.toggle("c8-four", this.#chosen.deck === "Four colours");
  }
}
