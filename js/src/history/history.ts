/** My games: results, a chart, and each game to replay or review. */
import type { GameRow, HistoryScene, Request } from "../scene";
import { button, h } from "../ui/dom";
import { plot } from "../ui/plot";
import { type Context, offers, type Published, type Screen } from "../ui/screen";

function results([headings, ...rows]: string[][]): HTMLElement | string {
  const line = (tag: "td" | "th") => (cells: string[]) =>
    h("tr", "", ...cells.map((cell) => h(tag, "", cell)));
  return headings ? h("table", "", line("th")(headings), ...rows.map(line("td"))) : "";
}

export class History implements Screen<HistoryScene> {
  el = h("div", { class: "history", role: "group", "aria-label": "My games", tabindex: -1 });
  #context: Context;
  #status = h("p", { role: "status" });

  constructor(context: Context) {
    this.#context = context;
    context.link.onWarning = (text) => text && this.#status.replaceChildren(text);
  }

  show(scene: Published<HistoryScene>): void {
    const { facts, rates, caption, games, count } = scene;
    this.#status.replaceChildren(facts.join(" "));
    const chart = rates.length ? plot(rates, caption) : null;
    chart?.append(h("small", "", "50%"));
    this.el.replaceChildren(
      h("p", "title", "My games"),
      h("p", "notice", scene.notice),
      results(scene.results),
      this.#status,
      chart ?? "",
      count ? h("p", "facts", caption) : "",
      h("ul", "games", ...games.map((game) => this.#row(game))),
      h("div", "row", ...this.#buttons(scene)),
    );
  }

  focusTarget(): HTMLElement {
    return this.el;
  }

  #asking(label: string, request: Request, name = label): HTMLElement {
    const ask = () => {
      this.#context.panel.close();
      this.#context.link.ask(request);
    };
    return button(label, ask, { class: "button", "aria-label": name });
  }

  #row({ index, text }: GameRow): HTMLElement {
    const open = (label: string, action: "open" | "review_game") =>
      this.#asking(label, { action, number: index + 1 }, `${label} ${text}`);
    return h("li", "", h("span", "", text), open("Replay", "open"), open("Review", "review_game"));
  }

  #buttons(scene: Published<HistoryScene>): (HTMLElement | string)[] {
    const [first, last] = [scene.games[0]?.index ?? 0, scene.games.at(-1)?.index ?? 0];
    const confirm = () => {
      const warning = h("p", "", "Every game and streak will be forgotten.");
      const clear = this.#asking("Clear for good", { action: "clear" });
      this.#context.panel.open("confirm", "Clear my games?", [warning], "Keep them", [clear]);
    };
    return [
      offers(scene, "back") ? this.#asking("Back", { action: "back" }) : "",
      first ? this.#asking("Later games", { action: "list", number: first }) : "",
      last + 1 < scene.count
        ? this.#asking("Earlier games", { action: "list", number: last + 2 })
        : "",
      offers(scene, "clear") ? button("Clear", confirm) : "",
    ];
  }
}
