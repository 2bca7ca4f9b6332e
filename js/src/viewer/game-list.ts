/** Picking among a file's games. Python sends one page of them at a time. */

import { keepFocus } from "../bridge/focus";
import type { GamePage } from "../scene";
import { button, h, setAttributes, setEnabled, setText } from "../ui/dom";
import type { Context } from "../ui/screen";
import { revealBoard } from "./reveal";

const MOST_NAMED = 5;

export class GameList {
  el = button("", () => this.#openPanel());
  /** Says which games cannot be read. Why is left to the picker, since a reason may name cards. */
  notice = h("p", "notice");
  #why = button("See why", () => this.#showFirstBad(), "link");
  #context: Context;
  #games?: GamePage;
  #rows = h("ul", "games");
  #refusal = h("p", "notice");
  #number = h("input", { type: "number", min: 1 });
  #earlier = button("Earlier games", () => this.#ask("list", this.#games?.rows[0]?.index ?? 1));
  #later = button("Later games", () =>
    this.#ask("list", (this.#games?.rows.at(-1)?.index ?? 0) + 2),
  );

  constructor(context: Context) {
    this.#context = context;
    this.#number.onkeydown = (event) => {
      if (event.key === "Enter") this.#ask("open", this.#number.valueAsNumber);
    };
  }

  show(games: GamePage): void {
    const { count, open, rows } = games;
    this.#games = games;
    this.el.hidden = count < 2;
    this.#tellOfBad(games.bad);
    setText(this.el, `Game ${open + 1} of ${count}`);
    setAttributes(this.#number, { max: count });
    setEnabled(this.#earlier, rows[0]?.index);
    setEnabled(this.#later, (rows.at(-1)?.index ?? count) + 1 < count);
    const items = rows.map(({ index, good, text }) => {
      const label = `${index + 1}. ${text}`;
      const attributes = { class: "move", "aria-current": index === open || null };
      const pick = () => this.#ask("open", index + 1);
      return h("li", good ? "" : "notice", button(label, pick, attributes));
    });
    keepFocus(
      this.#rows,
      () => this.#rows.replaceChildren(...items),
      () => this.#number,
    );
  }

  #tellOfBad(bad: number[]): void {
    const named = bad.slice(0, MOST_NAMED).map((index) => `${index + 1}`);
    if (bad.length > MOST_NAMED) named.push(`${bad.length - MOST_NAMED} more`);
    const games = `Game${bad.length > 1 ? "s" : ""} ${new Intl.ListFormat("en-GB").format(named)}`;
    const words = `${games} cannot be read. `;
    if (bad.length && this.notice.firstChild?.textContent !== words)
      this.notice.replaceChildren(words, this.#why);
  }

  async #showFirstBad(): Promise<void> {
    this.#openPanel();
    if (this.#games?.rows.every(({ good }) => good))
      await this.#ask("list", (this.#games.bad[0] ?? 0) + 1);
    this.#rows.querySelector(".c8-notice")?.scrollIntoView({ block: "nearest" });
  }

  #openPanel(): void {
    const go = button("Open", () => this.#ask("open", this.#number.valueAsNumber));
    const number = h("label", "menu", "Game number", this.#number);
    const paged = (this.#games?.count ?? 0) > (this.#games?.rows.length ?? 0);
    const paging = paged ? [h("div", "row", this.#earlier, this.#later, number, go)] : [];
    setText(this.#refusal, "");
    this.#context.panel.open("picker", "Pick a game", [this.#rows, this.#refusal, ...paging]);
  }

  async #ask(action: "open" | "list", number: number): Promise<void> {
    const { link, panel } = this.#context;
    const { refused } = await link.ask({ action, number: number || null });
    setText(this.#refusal, refused ?? "");
    if (action !== "open" || refused) return;
    panel.close();
    revealBoard(this.#context.root);
  }
}
