/** The end of a game: who won and why, the scores, and what can be done next. */
import { button, h } from "./dom";
import type { Link } from "./link";
import type { Ending, Sheet, TableScene } from "./scene";

/** The contents of the box that shows beside the pile. */
export function endingParts(scene: TableScene, ending: Ending, link: Link): Node[] {
  const { sheet, seating } = scene;
  const led = ending.first ? `, first=${ending.first}` : "";
  const deal = ending.deal && `Deal\u00a0${ending.deal}${led}`;
  const facts = [ending.tally, deal].filter(Boolean).join(" · ");
  const title = h("p", "title", sheet?.result || ending.title);
  const scores = sheet ? [scoreSheet(sheet, seating.names)] : [];
  const buttons = h("div", "row", ...nextSteps(scene, ending, link));
  return [title, h("p", "", ending.cause), ...scores, h("p", "facts", facts), buttons];
}

function nextSteps({ lesson, sheet, seating }: TableScene, ending: Ending, link: Link): Node[] {
  const ask = (label: string, action: string, value: unknown = null, look = "button") =>
    button(label, () => link.ask(action, value), look);
  const again = sheet && !sheet.result ? `Play again: game ${sheet.rows.length + 1}` : "Play again";
  const level = (limit: number) =>
    `${limit < (seating.limit ?? 0) ? "Harder" : "Easier"}: limit ${limit}`;
  return [
    ask(again, lesson ? "retry" : "deal", null, "button primary"),
    ...(seating.names.length === 1 && !lesson ? [ask("Retry", "retry")] : []),
    ...(ending.canShow ? [ask("Show me", "show")] : []),
    ...ending.levels.map((limit) => ask(level(limit), "deal", limit)),
    ask("Replay", "replay"),
    ask("Review", "review"),
    button("Download log", () => download(ending)),
  ];
}

function scoreSheet({ target, rows, totals }: Sheet, names: string[]): HTMLElement {
  const line = (head: string, cells: (string | number)[], tag: "td" | "th" = "td") =>
    h("tr", "", h("th", "", head), ...cells.map((cell) => h(tag, "", `${cell}`)));
  const games = rows.map((row, at) => line(`Game ${at + 1}`, row));
  const table = h("table", "", line(`To ${target}`, names, "th"), ...games, line("Total", totals));
  return h(
    "div",
    { class: "sheet", role: "group", "aria-label": "Score sheet", tabindex: 0 },
    table,
  );
}

function download({ log, deal }: Ending): void {
  const href = URL.createObjectURL(new Blob([log], { type: "application/octet-stream" }));
  h("a", { href, download: `crazy8-${deal || "game"}.c8` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
