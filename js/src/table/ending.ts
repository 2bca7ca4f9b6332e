/** The end of a game: who won and why, the scores, and what can be done next. */

import type { EndingBox, Request, ScoreSheet, TableScene } from "../scene";
import { button, h } from "../ui/dom";
import { download } from "../ui/download";
import { offers, type Published } from "../ui/screen";

type Ask = (request: Request) => void;

/** The contents of the box that shows beside the pile. */
export function endingParts(scene: Published<TableScene>, ending: EndingBox, ask: Ask): Node[] {
  const { sheet, seating } = scene;
  const led = ending.leader && `, led by ${ending.leader}`;
  const deal = ending.deal && `Deal\u00a0${ending.deal}${led}`;
  const facts = [ending.tally, deal].filter(Boolean).join(" · ");
  const title = h("p", "title", sheet?.result || ending.title);
  const scores = sheet ? [scoreSheet(sheet, seating.names)] : [];
  const steps = nextSteps(scene, ending).map(({ label, request }, at) =>
    button(label, () => ask(request), at || scene.task ? "button" : "button primary"),
  );
  const howToOpen = h("p", { class: "facts", hidden: true, "aria-live": "polite" });
  const keep = button("Download log", () => {
    howToOpen.hidden = false;
    const name = download(ending.log, ending.deal);
    howToOpen.textContent = `To open ${name}, run c8.replay() and choose it.`;
  });
  const buttons = h("div", "row", ...steps, keep);
  return [title, h("p", "", ending.cause), ...scores, h("p", "facts", facts), buttons, howToOpen];
}

interface NextStep {
  label: string;
  request: Request;
}

/** What Python offers after this game, with the likeliest choice first. */
export function nextSteps(scene: Published<TableScene>, ending: EndingBox): NextStep[] {
  const { sheet, seating } = scene;
  const playsOn = sheet && !sheet.result && !scene.ends_match;
  const again = playsOn ? `Play again: game ${sheet.rows.length + 1}` : "Play again";
  const level = (limit: number): NextStep => ({
    label: `${limit < (seating.hand_limit ?? 0) ? "Harder" : "Easier"}: limit ${limit}`,
    request: { action: "deal", hand_limit: limit },
  });
  const review = (seat: number): NextStep => ({
    label: ending.people.length > 1 ? `Review ${seating.names[seat]}` : "Review",
    request: { action: "review", seat },
  });
  const steps: NextStep[] = [
    { label: again, request: { action: "deal" } },
    { label: offers(scene, "deal") ? "Reset" : again, request: { action: "reset" } },
    { label: "Same deal", request: { action: "again", seats_on: 0 } },
    { label: "Same deal, other side", request: { action: "again", seats_on: 1 } },
    { label: "Retry", request: { action: "retry" } },
    { label: "Show me", request: { action: "show" } },
    ...ending.hand_limits.map(level),
    { label: "Replay", request: { action: "replay" } },
    ...ending.people.map(review),
    { label: "Today's puzzle", request: { action: "puzzle" } },
  ];
  // A task that is marked has its own way to go on.
  const marked = typeof scene.task?.right === "boolean";
  return steps.filter(
    ({ request: { action } }) => offers(scene, action) && !(marked && action === "reset"),
  );
}

function scoreSheet({ target, rows, totals }: ScoreSheet, names: string[]): HTMLElement {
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
