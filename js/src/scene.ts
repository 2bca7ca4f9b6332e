// Generated from screens/protocol.py by scripts/write_scene_types.py. Do not edit.

/** A hand: its cards by name, such as `10H`, when they are face up, or else how many. */
export type Cards = string[] | number;

export type SettingValue = string | number | boolean | null;

/** Where the cards lie after `step` moves. */
export interface Frame {
  step: number;
  hands: Cards[];
  /** The top few cards, top last. */
  pile: string[];
  stock: number;
  /** The letter of the suit that a wild card called. */
  called: string | null;
  /** The seat to play, until the game is over. */
  turn: number | null;
  owed: number;
  direction: number;
  /** Each seat's level, in Countdown. */
  levels: number[];
  /** In Countdown, the face-up cards that are wild for their holders. */
  wild: string[];
  /** Each seat's latest turn in brief. */
  notes: string[];
  /** A word to flash over the table, such as `Skip`. */
  banner: string;
}

/** Who sits where, which stays the same from frame to frame. */
export interface Seating {
  names: string[];
  /** The seat of the player who is called "You", if one is. */
  you: number | null;
  /** The name of each seat's bot, if it is to be shown. */
  bots: string[];
  /** The seat at the bottom. */
  seat: number;
  hand_limit: number | null;
}

/** What every scene with cards has. */
export interface BoardScene {
  /** Changes when frames do not follow on from the ones before, as after a deal or an undo. */
  epoch: number;
  seating: Seating;
  rules: string[];
}

/** A frame of a game in play, with the words for it. */
export interface TableFrame extends Frame {
  /** What just happened. */
  narration: string;
  /** What happens next. */
  prompt: string;
  /** How long to wait after the frame before. */
  pace: "now" | "brisk" | "slow" | "long";
  /** Whether to show the cards being dealt. */
  new_deal: boolean;
  /** The score at this frame, if it is not the scene's. */
  standing: string;
}

/** A legal move that plays `cards` in this order. `suit` is the letter of any call. */
export interface Play {
  move: string;
  cards: string[];
  suit: string | null;
  /** The same move with "last card" said, if it leaves one. */
  announced: string | null;
}

/** The person's legal moves. */
export interface Offer {
  /** By playable card, the plays that start with it. */
  cards: Record<string, Play[]>;
  may_draw: boolean;
  may_pass: boolean;
}

/** A move and its figure, both in words: a chance to win, or solitaire's draws. */
export interface MoveChance {
  move: string;
  figure: string;
  /** The move as a request takes it. */
  play: string;
}

/** The best move and why, with the choices under `title`, best first. */
export interface HintBox {
  move: string;
  advice: string;
  reason: string;
  title: string;
  chances: MoveChance[];
}

/** Who won and why, and what is needed to keep the game or deal it again. */
export interface EndingBox {
  title: string;
  cause: string;
  won: boolean;
  tally: string;
  /** The deal's number, if it has one. It is text because JavaScript would round a long one. */
  deal: string;
  /** Who led, if the first seat did not. */
  leader: string;
  /** The seats that can ask for a review. */
  people: number[];
  log: string;
  /** Solitaire's other levels, each of which gets a button that deals at it. */
  hand_limits: number[];
}

/** A match's points, a row for each game. `result` is empty until the match is won. */
export interface ScoreSheet {
  target: number;
  rows: number[][];
  totals: number[];
  result: string;
}

/** One choice in a menu. */
export interface MenuOption {
  value: SettingValue;
  label: string;
}

/** One setting, with its present value among its options. */
export interface Menu {
  name: string;
  label: string;
  value: SettingValue;
  options: MenuOption[];
}

/** A seat's name and, unless it is the first person's, the choice of who plays it. */
export interface SeatSetting {
  name: string;
  menu: Menu | null;
}

/** The settings for the next deal. */
export interface SettingsForm {
  menus: Menu[];
  seats: SeatSetting[];
  /** Whether several people are seated. */
  shared: boolean;
  rules: Menu[];
}

/** Who is next at a shared table, and each turn since their last. */
export interface Cover {
  title: string;
  recap: string[];
}

/** A game that can be resumed. */
export interface SavedGame {
  file: string;
  title: string;
}

/** A lesson's prompt, and whether the latest try was `right` and why. Both texts are HTML. */
export interface TaskBox {
  prompt: string;
  right: boolean | null;
  why: string;
}

/** A game from one person's seat. Until it ends, this holds no hidden card. */
export interface TableScene extends BoardScene {
  kind: "table";
  /** The latest frames. The browser skips those that it has shown in this epoch. */
  frames: TableFrame[];
  offer: Offer | null;
  task: TaskBox | null;
  /** Whether there is a Last card button. */
  last_card: boolean;
  hint: HintBox | null;
  /** Whether this table gives hints at all. */
  hints: boolean;
  /** Whether this table can take a move back at all. */
  undoes: boolean;
  ending: EndingBox | null;
  sheet: ScoreSheet | null;
  /** The score so far, such as `Draws 2 · Par 3`. */
  standing: string;
  /** A fault to report, such as a bot's crash. */
  notice: string;
  /** Left out after a move, since it would be most of the scene. `settings` asks for it. */
  settings: SettingsForm | null;
  /** Whether a deal by those settings would wipe the score of an unfinished match. */
  ends_match: boolean;
  cover: Cover | null;
  /** What a fresh table offers to resume, likeliest first. */
  saved: SavedGame[];
  /** Whether it has just resumed one. */
  resumed: boolean;
  /** What a click on the pile tells. */
  played: string[];
  /** Whether one click draws until there is a choice, unless the person has set that. */
  draws_on: boolean;
  /** Whether there are settings for the next deal. */
  waiting: boolean;
}

/** A frame of a logged game, with every hand face up. */
export interface ViewerFrame extends Frame {
  mover: number | null;
  /** The move as the mover saw it, with any drawn cards named. */
  narration: string;
  /** The move as the other players saw it. */
  public_narration: string;
  prompt: string;
  comment: string;
  comment_html: string;
}

/** A game in a line or, if it is not `good`, why it cannot be read. `index` counts from 0. */
export interface GameRow {
  index: number;
  good: boolean;
  text: string;
}

/** One page of a list of `count` games. `open` is the index of the one that is showing. */
export interface GamePage {
  count: number;
  open: number;
  rows: GameRow[];
  /** The indexes of the games that have so far been found unreadable. */
  bad: number[];
}

/** A move made after `step` others, and what it cost. */
export interface MistakeRow {
  step: number;
  cost: string;
  text: string;
}

/** How one seat stood at each step, and the moves that cost most, in some `unit`. */
export interface ReviewChart {
  seat: number;
  title: string;
  unit: string;
  /** From 0 to 100. */
  heights: number[];
  figures: string[];
  mistakes: MistakeRow[];
  /** At each step, the seat's moves, best first. */
  choices: MoveChance[][];
}

/** The comment after `step` moves, or the part of it that a view of one seat may show. */
export interface OpenComment {
  step: number;
  text: string;
  html: string;
}

/** Every frame of one game, so that stepping needs no kernel. */
export interface ViewerScene extends BoardScene {
  kind: "viewer";
  /** Its key in the `_perspectives` trait, where the browser keeps the choice made in Show. */
  viewer: number;
  /** The seat whose view it shows until that choice is made. With none, it shows all hands. */
  perspective: number | null;
  /** There are none until a log is opened. */
  frames: ViewerFrame[];
  /** The seats whose hands every player could see, which every view therefore shows. */
  face_up: number[];
  log: string;
  hide_future: boolean;
  /** The comments that show in one seat's view too. Others might give a hand away. */
  open_comments: OpenComment[];
  /** Whether the reader has written a comment, on any game, that no file holds. */
  unsaved_comments: boolean;
  step: number;
  /** Why the game stops short, if its log is at fault. */
  fault: string;
  games: GamePage;
  /** The seat under review. If there is no `review` yet, the browser asks for it. */
  reviewed: number | null;
  review: ReviewChart | null;
}

/** The marking of an answer, which is either some cards or one of the options. */
export interface QuizVerdict {
  right: boolean;
  why: string;
  given_cards: string[];
  /** Those that could be played, or that answer a teacher's question. */
  right_cards: string[];
  /** An index among the options as the page shows them, if the question has any. */
  given_option: number | null;
  right_option: number | null;
}

/** Question `index` of `total`, counted from 0, with its verdict once it is answered. */
export interface QuizScene extends BoardScene {
  kind: "quiz";
  frame: Frame;
  /** In HTML, as are the options and a verdict's `why`. */
  question: string;
  /** Whether a teacher wrote it. */
  own: boolean;
  /** The answers to choose from. Without them, the answer is some cards of the hand. */
  options: string[] | null;
  verdict: QuizVerdict | null;
  index: number;
  total: number;
  score: number;
}

/** The record of `count` games. `results` is a table under its headings, if there are any. */
export interface HistoryScene {
  kind: "history";
  results: string[][];
  facts: string[];
  rates: number[];
  caption: string;
  notice: string;
  /** When the record was read. */
  as_of: string;
  games: GameRow[];
  count: number;
}

export type Scene = TableScene | ViewerScene | QuizScene | HistoryScene;

/** What the bridge adds to a screen's scene to make the `scene` trait. */
export interface Envelope {
  /** Another number for each screen that the widget opens. */
  screen: number;
  /** Negative in the stand-in for a private scene. */
  revision: number;
  /** The requests on offer now. A screen opened over another has `back`; a saved page has none. */
  actions: string[];
}

/**
 * A request with no fields.
 *
 * A table offers `undo` and `hint`, `retry` in solitaire and `reset` in a lesson.
 * `uncover` shows the next person's cards, and `keep_settings` drops changes for the next deal.
 * At the end it offers `replay` and, where there is a par line, `show`.
 * `puzzle` opens today's, and `history` the record of games, which has `refresh` and `clear`.
 * A viewer answers `download_log` and `download_page` with a `file`.
 * A review and the record of games offer `practise`, whose table has `next_position`.
 * A quiz goes on with `next`. `back` closes a screen that was opened over another.
 */
export interface PlainRequest {
  action:
    | "undo"
    | "hint"
    | "retry"
    | "reset"
    | "uncover"
    | "settings"
    | "keep_settings"
    | "show"
    | "replay"
    | "back"
    | "next"
    | "puzzle"
    | "next_puzzle"
    | "practise"
    | "next_position"
    | "history"
    | "refresh"
    | "clear"
    | "download_log"
    | "download_page";
}

/** Make a move such as `8S:H`. A table always offers this, so that a refusal can say why. */
export interface MoveRequest {
  action: "move";
  move: string;
  draw_on?: boolean;
}

/** Deal the same cards again: 0 for the same hand, and 1 for the next seat's. */
export interface AgainRequest {
  action: "again";
  seats_on: number;
}

/** Deal the next game: the deal with a `number`, or a solitaire at a `hand_limit`. */
export interface DealRequest {
  action: "deal";
  number?: string;
  /** The seat that leads a numbered deal. */
  first?: number;
  hand_limit?: number;
}

/** Change one setting for the next deal. */
export interface SettingRequest {
  action: "setting";
  name: string;
  value: SettingValue;
  seat?: number;
}

/** Go on with a saved game. */
export interface ResumeRequest {
  action: "resume";
  file: string;
}

/** Open a table's finished game in the viewer, and judge one seat's play. */
export interface ReviewRequest {
  action: "review";
  seat: number;
}

/** Open a game in the viewer, or list the page that it is on. */
export interface GameRequest {
  action: "open" | "list" | "review_game";
  /** Counts from 1. It is null if the person typed no number. */
  number: number | null;
}

/** Judge one seat's play in the viewer's game. */
export interface ReviewSeatRequest {
  action: "review_seat";
  seat: number;
}

/** Take a seat in the viewer's game and play on from a step, or try a `move` there. */
export interface TakeRequest {
  action: "take";
  step: number;
  seat: number;
  move?: string;
  /** Whether the viewer shows only what that seat saw. */
  one_seat?: boolean;
}

/** A piece of a log file of `size` bytes: `data` in base 64, which starts `at` some byte. */
export interface UploadRequest {
  action: "upload";
  name: string;
  size: number;
  at: number;
  data: string;
}

/** Set the comment at a step of the viewer's game. */
export interface CommentRequest {
  action: "comment";
  step: number;
  text: string;
  /** Whether it was written in a view of one seat, and so goes below any hidden comment. */
  one_seat?: boolean;
}

/** Answer the quiz's question with an option's index, or with the cards picked. */
export interface AnswerRequest {
  action: "answer";
  answer: number | string[];
}

/** Show this widget, and those made later, in another language. It is always on offer. */
export interface LanguageRequest {
  action: "language";
  code: string;
}

export type Request =
  | PlainRequest
  | MoveRequest
  | AgainRequest
  | DealRequest
  | SettingRequest
  | ResumeRequest
  | ReviewRequest
  | GameRequest
  | ReviewSeatRequest
  | TakeRequest
  | UploadRequest
  | CommentRequest
  | AnswerRequest
  | LanguageRequest;

/** What the browser sends beside a request's own fields. */
export interface RequestEnvelope {
  ticket: string;
  /** That of the scene on which the person acted. */
  revision: number;
}

/** The reply to a request. It is `stale` if the scene had changed, and nothing was done. */
export interface Answer {
  ticket: string | null;
  refused?: string;
  stale?: boolean;
  /** The text of a file that was asked for. */
  file?: string;
}

/** How far a slow request has got, from 0 to 1. */
export interface Progress {
  progress: number;
}

/** What an observer of a viewer's `step` raised. */
export interface ObserverFault {
  fault: string;
}
