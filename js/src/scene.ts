/** What Python sends. crazy8_widget/screens makes each of these. */

/** Cards by name when they are face up, or just how many. */
export type Cards = string[] | number;

export interface Frame {
  step: number;
  hands: Cards[];
  /** The top few cards, top last. */
  pile: string[];
  stock: number;
  called: string | null;
  turn: number | null;
  owed: number;
  direction: number;
  notes: string[];
  banner: string;
}

export interface Seating {
  names: string[];
  levels: string[];
  /** The seat at the bottom. */
  seat: number;
  limit: number | null;
}

interface Base {
  revision: number;
  /** How many screens lie under this one. */
  depth: number;
  /** Changes when frames do not follow on from the ones before. */
  line: number;
  seating: Seating;
  rules: string[];
}

export interface TableFrame extends Frame {
  told: string;
  next: string;
  pace: "now" | "brisk" | "slow";
  fresh: boolean;
}

export interface Offer {
  /** Each playable card's moves: one, or one for each suit that it may call. */
  cards: Record<string, string[]>;
  draw: boolean;
  pass: boolean;
}

export interface Hint {
  move: string;
  advice: string;
  reason: string;
  title: string;
  chances: [string, number][];
}

export interface Ending {
  title: string;
  cause: string;
  won: boolean;
  tally: string;
  deal: string;
  /** The seat that led. */
  first: number;
  log: string;
  levels: number[];
  canShow: boolean;
}

export interface Sheet {
  target: number;
  rows: number[][];
  totals: number[];
  result: string;
}

export interface Field<T = unknown> {
  name: string;
  label: string;
  value: T;
  options: [T, string][];
}

export interface TableScene extends Base {
  kind: "table";
  frames: TableFrame[];
  offer: Offer | null;
  hint: Hint | null;
  ending: Ending | null;
  sheet: Sheet | null;
  standing: string;
  notice: string;
  settings: { fields: Field[]; python: string };
  lesson: boolean;
  canUndo: boolean;
}

export interface ViewerFrame extends Frame {
  mover: number | null;
  told: string;
  /** As the other players saw it. */
  public: string;
  next: string;
  comment: string;
}

export interface Games {
  count: number;
  open: number;
  rows: { index: number; good: boolean; text: string }[];
}

export interface Review {
  title: string;
  chances: number[];
  mistakes: { step: number; cost: number; text: string }[];
}

export interface ViewerScene extends Base {
  kind: "viewer";
  frames: ViewerFrame[];
  step: number;
  games: Games;
  reviewed: number | null;
  review: Review | null;
  /** False in a saved page, where there is no Python to ask. */
  live: boolean;
}

export interface Verdict {
  right: boolean;
  why: string;
  given: string[];
  cards: string[];
}

export interface QuizScene extends Base {
  kind: "quiz";
  frame: Frame;
  question: string;
  options: string[] | null;
  verdict: Verdict | null;
  index: number;
  total: number;
  score: number;
}

export type Scene = TableScene | ViewerScene | QuizScene;

/** A table, a viewer or a quiz. */
export interface Screen<S extends Scene> {
  el: HTMLElement;
  show(scene: S): void;
  /** Where the keyboard goes when the control that it was on has gone. */
  refocus(): HTMLElement | undefined;
}
