/** Picking among a file's games. Python sends one page of them at a time. */

import { keepFocus } from "../bridge/focus";
import type { Words } from "../bridge/words";
import type { GamePage, GameRow } from "../scene";
import { button, h, setAttributes, setEnabled, setText } from "../ui/dom";
import type { Context } from "../ui/screen";
import { revealBoard } from "./reveal";

const MOST_NAMED = 5;

/** Return a sentence that names the games which cannot be read, given their indexes. */
function badGamesSentence(words: Words, bad: number[]): string {
  const numbers = bad.map((index) => index + 1);
  if (numbers.length === 1)
    return words.gettext("Game {number} cannot be read.", { number: numbers.join() });
  if (numbers.length > MOST_NAMED) {
    const named = numbers.slice(0, MOST_NAMED).join(", ");
    const more = numbers.length - MOST_NAMED;
    return words.ngettext(
      "Games {numbers} and {count} more cannot be read.",
      "Games {numbers} and {count} more cannot be read.",
      more,
      { numbers: named },
    );
  }
  const others = numbers.slice(0, -1).join(", ");
  const last = numbers.at(-1) ?? "";
  return words.gettext("Games {others} and {last} cannot be read.", { others, last });
}

export class GameList {
  /** The button that opens the picker. */
  el = button("", () => this.#openPanel());
  /** Says which games cannot be read. Why is left to the picker, since a reason may name cards. */
  notice = h("p", "notice");
  #why: HTMLElement;
  #context: Context;
  #games: GamePage = { count: 0, open: 0, rows: [], bad: [] };
  #rows = h("ul", "games");
  #refusal = h("p", "notice");
  #number = h("input", { type: "number", min: 1 });
  #earlier: HTMLElement;
  #later: HTMLElement;

  constructor(context: Context) {
    const { words } = context;
    this.#why = button(words.gettext("See why"), () => this.#showFirstBad(), "link");
    this.#earlier = button(words.gettext("Earlier games"), () =>
      this.#listPageWith(this.#firstIndex() - 1),
    );
    this.#later = button(words.gettext("Later games"), () =>
      this.#listPageWith(this.#lastIndex() + 1),
    );
    this.#context = context;
    this.#number.onkeydown = (event) => {
      if (event.key === "Enter") this.#openTypedNumber();
    };
  }

  /** Show a page of the list. */
  show(games: GamePage): void {
    const { count, open, rows } = games;
    this.#games = games;
    this.el.hidden = count < 2;
    this.#showNotice(games.bad);
    setText(
      this.el,
      this.#context.words.gettext("Game {number} of {total}", { number: open + 1, total: count }),
    );
    setAttributes(this.#number, { max: count });
    setEnabled(this.#earlier, this.#firstIndex() > 0);
    setEnabled(this.#later, this.#lastIndex() + 1 < count);
    const replaceRows = () => this.#rows.replaceChildren(...rows.map((row) => this.#item(row)));
    keepFocus(this.#rows, replaceRows, () => this.#number);
  }

  /** Return the index of the first game on this page. */
  #firstIndex(): number {
    return this.#games.rows[0]?.index ?? 0;
  }

  /** Return the index of the last game on this page. */
  #lastIndex(): number {
    return this.#games.rows.at(-1)?.index ?? 0;
  }

  /** Return a game's item in the list, which opens the game. */
  #item({ index, good, text }: GameRow): HTMLElement {
    const number = index + 1;
    const el = button(`${number}. ${text}`, () => this.#open(number), "move");
    if (index === this.#games.open) setAttributes(el, { "aria-current": true });
    return h("li", good ? "" : "notice", el);
  }

  /** Name the games that cannot be read. An unchanged notice is left alone, to keep the focus. */
  #showNotice(bad: number[]): void {
    if (bad.length === 0) {
      this.notice.replaceChildren();
      return;
    }
    const sentence = badGamesSentence(this.#context.words, bad);
    if (this.notice.firstChild?.textContent !== sentence)
      this.notice.replaceChildren(sentence, " ", this.#why);
  }

  /** Open the picker at a game that cannot be read, whose row says why. */
  async #showFirstBad(): Promise<void> {
    this.#openPanel();
    const { rows, bad } = this.#games;
    if (rows.every(({ good }) => good)) await this.#listPageWith(bad[0] ?? 0);
    this.#rows.querySelector(".c8-notice")?.scrollIntoView({ block: "nearest" });
  }

  /** Open the picker. It has controls for paging only if the games fill several pages. */
  #openPanel(): void {
    const { words } = this.#context;
    const content = [this.#rows, this.#refusal] as HTMLElement[];
    if (this.#games.count > this.#games.rows.length) {
      const number = h("label", "menu", words.gettext("Game number"), this.#number);
      const open = button(words.pgettext("button", "Open"), () => this.#openTypedNumber());
      content.push(h("div", "row", this.#earlier, this.#later, number, open));
    }
    setText(this.#refusal, "");
    this.#context.panel.open("picker", words.gettext("Pick a game"), content);
  }

  /** Ask for the page that has the game at an index. */
  async #listPageWith(index: number): Promise<void> {
    const { refused } = await this.#context.link.ask({ action: "list", number: index + 1 });
    setText(this.#refusal, refused ?? "");
  }

  /** Open the game whose number was typed. Python says what is wrong with a bad number. */
  #openTypedNumber(): void {
    const typed = this.#number.valueAsNumber;
    this.#open(Number.isNaN(typed) ? null : typed);
  }

  /** Open the game that has a number, and close the picker unless Python refuses. */
  async #open(number: number | null): Promise<void> {
    const { link, panel, root } = this.#context;
    const { refused } = await link.ask({ action: "open", number });
    setText(this.#refusal, refused ?? "");
    if (refused) return;
    panel.close();
    revealBoard(root);
  }
}
