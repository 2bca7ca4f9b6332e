/** The end of a game: who won and why, the scores, and what can be done next. */

import type { Words } from "../bridge/words";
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
export function endingParts(
  words: Words,
  scene: Published<TableScene>,
  ending: EndingBox,
  ask: Ask,
): Node[] {
  const { sheet, seating } = scene;
  const parts: Node[] = [h("p", "title", sheet?.result || ending.title), h("p", "", ending.cause)];
  if (sheet) parts.push(scoreSheet(words, sheet, seating.names));
  const facts = [ending.tally, dealNumber(words, ending)].filter((fact) => fact !== "");
  const steps = nextSteps(words, scene, ending).map(({ label, request }, index) => {
    const isPrimary = index === 0 && !scene.task;
    return button(label, () => ask(request), isPrimary ? "button primary" : "button");
  });
  const howToOpen = h("p", { class: "facts", hidden: true, "aria-live": "polite" });
  const keep = button(words.gettext("Download log"), () => {
    howToOpen.hidden = false;
    const name = download(ending.log, ending.deal);
    howToOpen.textContent = words.gettext("To open {file}, run c8.replay() and choose it.", {
      file: name,
    });
  });
  return [...parts, h("p", "facts", facts.join(" · ")), h("div", "row", ...steps, keep), howToOpen];
}

/** `Deal 7`, or `Deal 7, led by Fox`; or nothing for a deal that has no number. */
function dealNumber(words: Words, { deal, leader }: EndingBox): string {
  if (!deal) return "";
  if (!leader) return words.gettext("Deal {number}", { number: deal });
  return words.gettext("Deal {number}, led by {name}", { number: deal, name: leader });
}

/** What Python offers after this game, with the likeliest choice first. */
export function nextSteps(
  words: Words,
  scene: Published<TableScene>,
  ending: EndingBox,
): NextStep[] {
  const again = playAgainLabel(words, scene);
  const steps: NextStep[] = [{ label: again, request: { action: "deal" } }];
  // A task that has been marked has its own way to go on.
  const isMarked = typeof scene.task?.right === "boolean";
  if (!isMarked)
    steps.push({
      label: offers(scene, "deal") ? words.pgettext("button", "Reset") : again,
      request: { action: "reset" },
    });
  steps.push(
    { label: words.gettext("Same deal"), request: { action: "again", seats_on: 0 } },
    { label: words.gettext("Same deal, other side"), request: { action: "again", seats_on: 1 } },
    { label: words.pgettext("button", "Retry"), request: { action: "retry" } },
    { label: words.gettext("Show me"), request: { action: "show" } },
    ...ending.hand_limits.map((limit) => otherLevel(words, limit, scene.seating.hand_limit ?? 0)),
    { label: words.pgettext("button", "Replay"), request: { action: "replay" } },
    ...reviews(words, ending.people, scene.seating.names),
    { label: words.gettext("Today's puzzle"), request: { action: "puzzle" } },
  );
  return steps.filter(({ request }) => offers(scene, request.action));
}

/** `Play again`, with the next game's number if a match goes on. */
function playAgainLabel(words: Words, { sheet, ends_match }: TableScene): string {
  const matchGoesOn = sheet && !sheet.result && !ends_match;
  if (!matchGoesOn) return words.gettext("Play again");
  return words.gettext("Play again: game {number}", { number: sheet.rows.length + 1 });
}

/** The step that deals solitaire at another hand limit. */
function otherLevel(words: Words, limit: number, presentLimit: number): NextStep {
  const label =
    limit < presentLimit
      ? words.gettext("Harder: limit {limit}", { limit })
      : words.gettext("Easier: limit {limit}", { limit });
  return { label, request: { action: "deal", hand_limit: limit } };
}

/** A review for each person. Among several, it has their name. */
function reviews(words: Words, people: number[], names: string[]): NextStep[] {
  return people.map((seat) => ({
    label:
      people.length > 1
        ? words.gettext("Review {name}", { name: names[seat] ?? "" })
        : words.pgettext("button", "Review"),
    request: { action: "review", seat },
  }));
}
