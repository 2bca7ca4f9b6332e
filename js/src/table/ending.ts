/** The end of a game: who won and why, the scores, and what can be done next. */

import type { EndingBox, Request, TableScene } from "../scene";
import { button, h } from "../ui/dom";
import { download } from "../ui/download";
import { offers, type Published } from "../ui/screen";
import { scoreSheet } from "./score-sheet";

type Ask = (request: Request) => void;

interface NextStep {
  label: string;
  request: Request;
}

/** The contents of the box that shows beside the pile. */
export function endingParts(scene: Published<TableScene>, ending: EndingBox, ask: Ask): Node[] {
  const { sheet, seating } = scene;
  const parts: Node[] = [h("p", "title", sheet?.result || ending.title), h("p", "", ending.cause)];
  if (sheet) parts.push(scoreSheet(sheet, seating.names));
  const facts = [ending.tally, dealNumber(ending)].filter((fact) => fact !== "");
  const steps = nextSteps(scene, ending).map(({ label, request }, index) => {
    const isPrimary = index === 0 && !scene.task;
    return button(label, () => ask(request), isPrimary ? "button primary" : "button");
  });
  const howToOpen = h("p", { class: "facts", hidden: true, "aria-live": "polite" });
  const keep = button("Download log", () => {
    howToOpen.hidden = false;
    const name = download(ending.log, ending.deal);
    howToOpen.textContent = `To open ${name}, run c8.replay() and choose it.`;
  });
  return [...parts, h("p", "facts", facts.join(" · ")), h("div", "row", ...steps, keep), howToOpen];
}

/** `Deal 7`, or `Deal 7, led by Fox`; or nothing for a deal that has no number. */
function dealNumber({ deal, leader }: EndingBox): string {
  if (!deal) return "";
  return leader ? `Deal\u00a0${deal}, led by ${leader}` : `Deal\u00a0${deal}`;
}

/** What Python offers after this game, with the likeliest choice first. */
export function nextSteps(scene: Published<TableScene>, ending: EndingBox): NextStep[] {
  const again = playAgainLabel(scene);
  const steps: NextStep[] = [{ label: again, request: { action: "deal" } }];
  // A task that has been marked has its own way to go on.
  const isMarked = typeof scene.task?.right === "boolean";
  if (!isMarked)
    steps.push({ label: offers(scene, "deal") ? "Reset" : again, request: { action: "reset" } });
  steps.push(
    { label: "Same deal", request: { action: "again", seats_on: 0 } },
    { label: "Same deal, other side", request: { action: "again", seats_on: 1 } },
    { label: "Retry", request: { action: "retry" } },
    { label: "Show me", request: { action: "show" } },
    ...ending.hand_limits.map((limit) => otherLevel(limit, scene.seating.hand_limit ?? 0)),
    { label: "Replay", request: { action: "replay" } },
    ...reviews(ending.people, scene.seating.names),
    { label: "Today's puzzle", request: { action: "puzzle" } },
  );
  return steps.filter(({ request }) => offers(scene, request.action));
}

/** `Play again`, with the next game's number if a match goes on. */
function playAgainLabel({ sheet, ends_match }: TableScene): string {
  const matchGoesOn = sheet && !sheet.result && !ends_match;
  return matchGoesOn ? `Play again: game ${sheet.rows.length + 1}` : "Play again";
}

/** The step that deals solitaire at another hand limit. */
function otherLevel(limit: number, presentLimit: number): NextStep {
  const label = limit < presentLimit ? `Harder: limit ${limit}` : `Easier: limit ${limit}`;
  return { label, request: { action: "deal", hand_limit: limit } };
}

/** A review for each person. Among several, it has their name. */
function reviews(people: number[], names: string[]): NextStep[] {
  return people.map((seat) => ({
    label: people.length > 1 ? `Review ${names[seat]}` : "Review",
    request: { action: "review", seat },
  }));
}
