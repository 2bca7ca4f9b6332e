/** My games: results, a chart, and each game to replay or review. */
import { focused } from "../bridge/focus";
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
function winRateChart({ rates, caption, count }: HistoryScene): HTMLElement[] {
  if (count === 0) return [];
  const words = h("p", "facts", caption);
  if (rates.length === 0) return [words];
  const chart = plot(rates, caption);
  chart.append(h("small", "", "50%"));
  return [chart, words];
}

export class History implements Screen<HistoryScene> {
  el = h("div", { class: "history", role: "group", "aria-label": "My games", tabindex: -1 });
  #context: Context;
  #scene?: HistoryScene;
  #status = h("p", { role: "status" });
  #asOf = h("p", "facts");
  /** These stand above the games, so that Back is the first stop of the Tab key. */
  #topButtons = h("div", "row");
  #header = h("div", "header", h("p", "title", "My games"), this.#topButtons, this.#asOf);
  #totals = h("div", "totals");
  #pageButtons = h("div", "row");
  #games = h("ul", "games");
  #back = button("Back", () => this.#ask({ action: "back" }));
  #refresh = button("Refresh", () => this.#ask({ action: "refresh" }));
  #clear = button("Clear", () => this.#confirmClear());
  #later = button("Later games", () => this.#listPageWith(this.#firstIndex() - 1));
  #earlier = button("Earlier games", () => this.#listPageWith(this.#lastIndex() + 1));
  #practise: Practise;

  constructor(context: Context) {
    this.#context = context;
    this.#practise = new Practise(context.link, () => revealBoard(context.root));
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
    this.#totals.replaceChildren(notice, results, this.#status, ...winRateChart(scene));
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
    const number = index + 1;
    const replay = button("Replay", () => this.#ask({ action: "open", number }), {
      class: "button",
      "aria-label": `Replay ${text}`,
    });
    const review = button("Review", () => this.#ask({ action: "review_game", number }), {
      class: "button",
      "aria-label": `Review ${text}`,
    });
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
    const warning = h("p", "", "Every game and streak will be forgotten.");
    const clear = button("Clear for good", () => this.#ask({ action: "clear" }));
    this.#context.panel.open("confirm", "Clear my games?", [warning], "Keep them", [clear]);
  }

  /** Close any panel and send a request. If it opens another screen, scroll to that one's cards. */
  async #ask(request: Request): Promise<void> {
    const { panel, link, root } = this.#context;
    panel.close();
    await link.ask(request);
    revealBoard(root);
  }
}
