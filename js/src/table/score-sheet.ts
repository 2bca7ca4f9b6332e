/** A match's points: a column for each player, and a row for each game. */
import type { Words } from "../bridge/words";
import type { ScoreSheet } from "../scene";
import { h, setClass } from "../ui/dom";

/** About how many letters of names fit side by side on a phone. */
const LETTERS_ACROSS = 18;
/** A column takes the room of this many letters, however short its name. */
const NARROWEST_COLUMN = 4;

export function scoreSheet(
  words: Words,
  { target, rows, totals }: ScoreSheet,
  names: string[],
): HTMLElement {
  const headings = names.map((name) => h("th", { title: name }, h("bdi", "", name)));
  // Translators: the corner of a score sheet. The match is played to {target} points.
  const corner = words.gettext("To {target}", { target });
  const table = h(
    "table",
    "",
    h("tr", "", h("th", "", corner), ...headings),
    ...rows.map((points, index) =>
      pointsRow(words.gettext("Game {number}", { number: index + 1 }), points),
    ),
    pointsRow(words.gettext("Total"), totals),
  );
  const attributes = {
    class: "sheet",
    role: "group",
    "aria-label": words.gettext("Score sheet"),
    tabindex: 0,
  };
  const sheet = h("div", attributes, table);
  setClass(sheet, "crowded", lettersAcross(names) > LETTERS_ACROSS);
  return sheet;
}

function pointsRow(heading: string, points: number[]): HTMLElement {
  return h("tr", "", h("th", "", heading), ...points.map((each) => h("td", "", `${each}`)));
}

/** The width of the names' columns together, in letters. */
function lettersAcross(names: string[]): number {
  return names.reduce((sum, name) => sum + Math.max(name.length, NARROWEST_COLUMN), 0);
}
