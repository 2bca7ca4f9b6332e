/** My games: results, a chart, and each game to replay or review. */

import { focused } from "../bridge/focus";
import type { Words } from "../bridge/words";
import type { GameRow, HistoryScene, Request } from "../scene";
import { button, h, setChildren, setText } from "../ui/dom";
import { plot } from "../ui/plot";
import { Practise } from "../ui/practise";
import { type Context, offers, type Published, type Screen } from "../ui/screen";
import { revealBoard } from "../viewer/reveal";

/** Return the table of results. Its first row holds the headings. */
function resultsTable([headings, ...rows]: string[][]): HTMLElement | string {
  if (!headings) return "";
  const table = h("table", "", h("tr", "", ...headings.map((text) => h("th", "", text))));
  for (const cells of rows) table.append(h("tr", "", ...cells.map((text) => h("td", "", text))));
  return table;
}

/** Return the chart of win rates and its caption, or only a caption that says why there is none. */
function winRateChart(words: Words, { rates, caption, count }: HistoryScene): HTMLElement[] {
  if (count === 0) return [];
  const facts = h("p", "facts", caption);
  if (rates.length === 0) return [facts];
  const chart = plot(words, rates, caption);
  chart.append(h("small", "", "50%"));
  return [chart, facts];
}

export class History implements Screen<HistoryScene> {
  el: HTMLElement;
  #context: Context;
  #scene?: HistoryScene;
  #status = h("p", { role: "status" });
  #asOf = h("p", "facts");
  /** These stand above the games, so that Back is the first stop of the Tab key. */
  #topButtons = h("div", "row");
  #header: HTMLElement;
  #totals = h("div", "totals");
  #pageButtons = h("div", "row");
  #games = h("ul", "games");
  #back: HTMLElement;
  #refresh: HTMLElement;
  #clear: HTMLElement;
  #later: HTMLElement;
  #earlier: HTMLElement;
  #practise: Practise;

  constructor(context: Context) {
    const { words } = context;
    this.el = h("div", {
      class: "history",
      role: "group",
      "aria-label": words.gettext("My games"),
      tabindex: -1,
    });
    this.#header = h(
      "div",
      "header",
      h("p", "title", words.gettext("My games")),
      this.#topButtons,
      this.#asOf,
    );
    this.#back = button(words.pgettext("button", "Back"), () => this.#ask({ action: "back" }));
    this.#refresh = button(words.pgettext("button", "Refresh"), () =>
      this.#ask({ action: "refresh" }),
    );
    this.#clear = button(words.pgettext("button", "Clear"), () => this.#confirmClear());
    this.#later = button(words.gettext("Later games"), () =>
      this.#listPageWith(this.#firstIndex() - 1),
    );
    this.#earlier = button(words.gettext("Earlier games"), () =>
      this.#listPageWith(this.#lastIndex() + 1),
    );
    this.#context = context;
    this.#practise = new Practise(context.link, words, () => revealBoard(context.root));
    this.el.append(this.#header, this.#totals, this.#practise.el, this.#pageButtons, this.#games);
    context.link.onWarning = (text) => {
      if (text) setText(this.#status, text);
    };
  }

  show(scene: Published<HistoryScene>): void {
    const isOpening = this.#scene === undefined;
    this.#scene = scene;
    setText(this.#asOf, scene.as_of);
    setText(this.#status, scene.facts.join(" "));
    const notice = h("p", "notice", scene.notice);
    const results = resultsTable(scene.results);
    this.#totals.replaceChildren(
      notice,
      results,
      this.#status,
      ...winRateChart(this.#context.words, scene),
    );
    this.#games.replaceChildren(...scene.games.map((game) => this.#gameRow(game)));
    this.#showButtons(scene);
    if (isOpening) this.#revealHeader();
  }

  focusTarget(): HTMLElement {
    return this.el;
  }

  /** Scroll up to the totals, if this screen was opened by a button far below them. */
  #revealHeader(): void {
    requestAnimationFrame(() => {
      const followsClick = focused(this.#context.root) !== null;
      if (followsClick) this.#header.scrollIntoView({ block: "nearest" });
    });
  }

  /** Show the buttons that this scene offers. */
  #showButtons(scene: Published<HistoryScene>): void {
    const top = [];
    if (offers(scene, "back")) top.push(this.#back);
    if (offers(scene, "refresh")) top.push(this.#refresh);
    if (offers(scene, "clear")) top.push(this.#clear);
    setChildren(this.#topButtons, top);
    this.#practise.el.hidden = !offers(scene, "practise");
    this.#practise.clear();
    const paging = [];
    if (this.#firstIndex() > 0) paging.push(this.#later);
    if (this.#lastIndex() + 1 < scene.count) paging.push(this.#earlier);
    setChildren(this.#pageButtons, paging);
  }

  /** Return a game's line, with the buttons that open it. */
  #gameRow({ index, text }: GameRow): HTMLElement {
    const { words } = this.#context;
    const number = index + 1;
    const replay = button(
      words.pgettext("button", "Replay"),
      () => this.#ask({ action: "open", number }),
      {
        class: "button",
        // Translators: {game} is a game's line in the list: its day, its players and its result.
        "aria-label": words.gettext("Replay {game}", { game: text }),
      },
    );
    const review = button(
      words.pgettext("button", "Review"),
      () => this.#ask({ action: "review_game", number }),
      {
        class: "button",
        "aria-label": words.gettext("Review {game}", { game: text }),
      },
    );
    return h("li", "", h("span", "", text), replay, review);
  }

  /** Return the index of the first game on this page, where 0 is the latest of all. */
  #firstIndex(): number {
    return this.#scene?.games[0]?.index ?? 0;
  }

  /** Return the index of the last game on this page. */
  #lastIndex(): number {
    return this.#scene?.games.at(-1)?.index ?? 0;
  }

  /** Ask for the page that has the game at an index. */
  #listPageWith(index: number): void {
    this.#games.scrollTop = 0;
    this.#ask({ action: "list", number: index + 1 });
  }

  /** Ask the player whether they really mean to forget every game. */
  #confirmClear(): void {
    const { words } = this.#context;
    const warning = h("p", "", words.gettext("Every game and streak will be forgotten."));
    const clear = button(words.gettext("Clear for good"), () => this.#ask({ action: "clear" }));
    this.#context.panel.open(
      "confirm",
      words.gettext("Clear my games?"),
      [warning],
      words.gettext("Keep them"),
      [clear],
    );
  }

  /** Close any panel and send a request. If it opens another screen, scroll to that one's cards. */
  async #ask(request: Request): Promise<void> {
    const { panel, link, root } = this.#context;
    panel.close();
    await link.ask(request);
    revealBoard(root);
  }
}
