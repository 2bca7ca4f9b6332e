/** A match's points, for each player in each game. */
import type { Words } from "../bridge/words";
import type { ScoreSheet } from "../scene";
import { h, setClass } from "../ui/dom";

/** More players than this do not fit side by side, and get a row each. */
const MOST_COLUMNS = 5;
/** About how many letters of names fit side by side on a phone. */
const LETTERS_ACROSS = 18;
/** A column takes the room of this many letters, however short its name. */
const NARROWEST_COLUMN = 4;

/** One game's points by seat, or the totals. */
interface Line {
  title: string;
  points: number[];
}

/** Return the score sheet, laid out to suit the number of players. */
export function scoreSheet(words: Words, scores: ScoreSheet, names: string[]): HTMLElement {
  // Translators: the corner of a score sheet. The match is played to {target} points.
  const corner = words.gettext("To {target}", { target: scores.target });
  const total = { title: words.gettext("Total"), points: scores.totals };
  const games = scores.rows.map((points, index) => {
    return { title: words.gettext("Game {number}", { number: index + 1 }), points };
  });
  const label = words.gettext("Score sheet");
  const sheet = h("div", { class: "sheet", role: "group", "aria-label": label, tabindex: 0 });
  if (names.length > MOST_COLUMNS) {
    // The total and the newest game come first, so that only older games scroll out of sight.
    sheet.append(rowForEachPlayer(corner, names, [total, ...games.reverse()]));
    setClass(sheet, "by-player", true);
  } else {
    sheet.append(rowForEachGame(corner, names, [...games, total]));
    setClass(sheet, "by-game", true);
    setClass(sheet, "crowded", lettersAcross(names) > LETTERS_ACROSS);
  }
  return sheet;
}

/** Return a table with a column for each player, and a row for each line. */
function rowForEachGame(corner: string, names: string[], lines: Line[]): HTMLElement {
  const headings = h("tr", "", heading(corner), ...names.map(nameHeading));
  const rows = lines.map(({ title, points }) => pointsRow(heading(title), points));
  return h("table", "", headings, ...rows);
}

/** Return a table with a row for each player, and a column for each line. */
function rowForEachPlayer(corner: string, names: string[], lines: Line[]): HTMLElement {
  const headings = h("tr", "", heading(corner), ...lines.map(({ title }) => heading(title)));
  const rows = names.map((name, seat) => {
    const points = lines.map((line) => line.points[seat] ?? 0);
    return pointsRow(nameHeading(name), points);
  });
  return h("table", "", headings, ...rows);
}

function heading(text: string): HTMLElement {
  return h("th", "", text);
}

function nameHeading(name: string): HTMLElement {
  return h("th", { title: name }, h("bdi", "", name));
}

function pointsRow(title: HTMLElement, points: number[]): HTMLElement {
  return h("tr", "", title, ...points.map((each) => h("td", "", `${each}`)));
}

/** The width of the names' columns together, in letters. */
function lettersAcross(names: string[]): number {
  return names.reduce((sum, name) => sum + Math.max(name.length, NARROWEST_COLUMN), 0);
}
