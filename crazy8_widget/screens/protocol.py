"""All that passes between Python and the browser: scenes go down, and requests come up.

After a change here, run scripts/write_scene_types.py, which writes the same types in TypeScript.
"""

from typing import Literal, NotRequired, TypedDict

Cards = list[str] | int
"""A hand: its cards by name, such as `10H`, when they are face up, or else how many."""

SettingValue = str | int | bool | None


class Frame(TypedDict):
    """Where the cards lie after `step` moves."""

    step: int
    hands: list[Cards]
    pile: list[str]
    """The top few cards, top last."""
    stock: int
    called: str | None
    """The letter of the suit that a wild card called."""
    turn: int | None
    """The seat to play, until the game is over."""
    owed: int
    direction: int
    levels: list[int]
    """Each seat's level, in Countdown."""
    wild: list[str]
    """In Countdown, the face-up cards that are wild for their holders."""
    notes: list[str]
    """Each seat's latest turn in brief."""
    banner: str
    """A word to flash over the table, such as `Skip`."""


class Seating(TypedDict):
    """Who sits where, which stays the same from frame to frame."""

    names: list[str]
    you: int | None
    """The seat of the player who is called "You", if one is."""
    bots: list[str]
    """The name of each seat's bot, if it is to be shown."""
    seat: int
    """The seat at the bottom."""
    hand_limit: int | None


class BoardScene(TypedDict):
    """What every scene with cards has."""

    epoch: int
    """Changes when frames do not follow on from the ones before, as after a deal or an undo."""
    seating: Seating
    rules: list[str]


class TableFrame(Frame):
    """A frame of a game in play, with the words for it."""

    narration: str
    """What just happened."""
    prompt: str
    """What happens next."""
    pace: Literal["now", "brisk", "slow", "long"]
    """How long to wait after the frame before."""
    new_deal: bool
    """Whether to show the cards being dealt."""
    standing: str
    """The score at this frame, if it is not the scene's."""


class Play(TypedDict):
    """A legal move that plays `cards` in this order. `suit` is the letter of any call."""

    move: str
    cards: list[str]
    suit: str | None
    announced: str | None
    """The same move with "last card" said, if it leaves one."""


class Offer(TypedDict):
    """The person's legal moves."""

    cards: dict[str, list[Play]]
    """By playable card, the plays that start with it."""
    may_draw: bool
    may_pass: bool


class MoveChance(TypedDict):
    """A move and its figure, both in words: a chance to win, or solitaire's draws."""

    move: str
    figure: str
    play: str
    """The move as a request takes it."""


class HintBox(TypedDict):
    """The best move and why, with the choices under `title`, best first."""

    move: str
    advice: str
    reason: str
    title: str
    chances: list[MoveChance]


class EndingBox(TypedDict):
    """Who won and why, and what is needed to keep the game or deal it again."""

    title: str
    cause: str
    won: bool
    tally: str
    deal: str
    """The deal's number, if it has one. It is text because JavaScript would round a long one."""
    leader: str
    """Who led, if the first seat did not."""
    people: list[int]
    """The seats that can ask for a review."""
    log: str
    hand_limits: list[int]
    """Solitaire's other levels, each of which gets a button that deals at it."""


class ScoreSheet(TypedDict):
    """A match's points, a row for each game. `result` is empty until the match is won."""

    target: int
    rows: list[list[int]]
    totals: list[int]
    result: str


class MenuOption(TypedDict):
    """One choice in a menu."""

    value: SettingValue
    label: str


class Menu(TypedDict):
    """One setting, with its present value among its options."""

    name: str
    label: str
    value: SettingValue
    options: list[MenuOption]


class SeatSetting(TypedDict):
    """A seat's name and, unless it is the first person's, the choice of who plays it."""

    name: str
    menu: Menu | None


class SettingsForm(TypedDict):
    """The settings for the next deal."""

    menus: list[Menu]
    seats: list[SeatSetting]
    shared: bool
    """Whether several people are seated."""
    rules: list[Menu]


class Cover(TypedDict):
    """Who is next at a shared table, and each turn since their last."""

    title: str
    recap: list[str]


class SavedGame(TypedDict):
    """A game that can be resumed."""

    file: str
    title: str


class TaskBox(TypedDict):
    """A lesson's prompt, and whether the latest try was `right` and why. Both texts are HTML."""

    prompt: str
    right: bool | None
    why: str


class TableScene(BoardScene):
    """A game from one person's seat. Until it ends, this holds no hidden card."""

    kind: Literal["table"]
    frames: list[TableFrame]
    """The latest frames. The browser skips those that it has shown in this epoch."""
    offer: Offer | None
    task: TaskBox | None
    last_card: bool
    """Whether there is a Last card button."""
    hint: HintBox | None
    hints: bool
    """Whether this table gives hints at all."""
    undoes: bool
    """Whether this table can take a move back at all."""
    ending: EndingBox | None
    sheet: ScoreSheet | None
    standing: str
    """The score so far, such as `Draws 2 · Par 3`."""
    notice: str
    """A fault to report, such as a bot's crash."""
    settings: SettingsForm | None
    """Left out after a move, since it would be most of the scene. `settings` asks for it."""
    ends_match: bool
    """Whether a deal by those settings would wipe the score of an unfinished match."""
    cover: Cover | None
    saved: list[SavedGame]
    """What a fresh table offers to resume, likeliest first."""
    resumed: bool
    """Whether it has just resumed one."""
    played: list[str]
    """What a click on the pile tells."""
    draws_on: bool
    """Whether one click draws until there is a choice, unless the person has set that."""
    waiting: bool
    """Whether there are settings for the next deal."""


class ViewerFrame(Frame):
    """A frame of a logged game, with every hand face up."""

    mover: int | None
    narration: str
    """The move as the mover saw it, with any drawn cards named."""
    public_narration: str
    """The move as the other players saw it."""
    prompt: str
    comment: str
    comment_html: str


class GameRow(TypedDict):
    """A game in a line or, if it is not `good`, why it cannot be read. `index` counts from 0."""

    index: int
    good: bool
    text: str


class GamePage(TypedDict):
    """One page of a list of `count` games. `open` is the index of the one that is showing."""

    count: int
    open: int
    rows: list[GameRow]
    bad: list[int]
    """The indexes of the games that have so far been found unreadable."""


class MistakeRow(TypedDict):
    """A move made after `step` others, and what it cost."""

    step: int
    cost: str
    text: str


class ReviewChart(TypedDict):
    """How one seat stood at each step, and the moves that cost most, in some `unit`."""

    seat: int
    title: str
    unit: str
    heights: list[int]
    """From 0 to 100."""
    figures: list[str]
    mistakes: list[MistakeRow]
    choices: list[list[MoveChance]]
    """At each step, the seat's moves, best first."""


class OpenComment(TypedDict):
    """The comment after `step` moves, or the part of it that a view of one seat may show."""

    step: int
    text: str
    html: str


class ViewerScene(BoardScene):
    """Every frame of one game, so that stepping needs no kernel."""

    kind: Literal["viewer"]
    viewer: int
    """Its key in the `_perspectives` trait, where the browser keeps the choice made in Show."""
    perspective: int | None
    """The seat whose view it shows until that choice is made. With none, it shows all hands."""
    frames: list[ViewerFrame]
    """There are none until a log is opened."""
    face_up: list[int]
    """The seats whose hands every player could see, which every view therefore shows."""
    log: str
    hide_future: bool
    open_comments: list[OpenComment]
    """The comments that show in one seat's view too. Others might give a hand away."""
    unsaved_comments: bool
    """Whether the reader has written a comment, on any game, that no file holds."""
    step: int
    fault: str
    """Why the game stops short, if its log is at fault."""
    games: GamePage
    reviewed: int | None
    """The seat under review. If there is no `review` yet, the browser asks for it."""
    review: ReviewChart | None


class QuizVerdict(TypedDict):
    """The marking of an answer, which is either some cards or one of the options."""

    right: bool
    why: str
    given_cards: list[str]
    right_cards: list[str]
    """Those that could be played, or that answer a teacher's question."""
    given_option: int | None
    """An index among the options as the page shows them, if the question has any."""
    right_option: int | None


class QuizScene(BoardScene):
    """Question `index` of `total`, counted from 0, with its verdict once it is answered."""

    kind: Literal["quiz"]
    frame: Frame
    question: str
    """In HTML, as are the options and a verdict's `why`."""
    own: bool
    """Whether a teacher wrote it."""
    options: list[str] | None
    """The answers to choose from. Without them, the answer is some cards of the hand."""
    verdict: QuizVerdict | None
    index: int
    total: int
    score: int


class HistoryScene(TypedDict):
    """The record of `count` games. `results` is a table under its headings, if there are any."""

    kind: Literal["history"]
    results: list[list[str]]
    facts: list[str]
    rates: list[int]
    caption: str
    notice: str
    as_of: str
    """When the record was read."""
    games: list[GameRow]
    count: int


Scene = TableScene | ViewerScene | QuizScene | HistoryScene


class Envelope(TypedDict):
    """What the bridge adds to a screen's scene to make the `scene` trait."""

    screen: int
    """Another number for each screen that the widget opens."""
    revision: int
    """Negative in the stand-in for a private scene."""
    actions: list[str]
    """The requests on offer now. A screen opened over another has `back`; a saved page has none."""


class PlainRequest(TypedDict):
    """A request with no fields.

    A table offers `undo` and `hint`, `retry` in solitaire and `reset` in a lesson.
    `uncover` shows the next person's cards, and `keep_settings` drops changes for the next deal.
    At the end it offers `replay` and, where there is a par line, `show`.
    `puzzle` opens today's, and `history` the record of games, which has `refresh` and `clear`.
    A viewer answers `download_log` and `download_page` with a `file`.
    A review and the record of games offer `practise`, whose table has `next_position`.
    A quiz goes on with `next`. `back` closes a screen that was opened over another.
    """

    action: Literal[
        "undo",
        "hint",
        "retry",
        "reset",
        "uncover",
        "settings",
        "keep_settings",
        "show",
        "replay",
        "back",
        "next",
        "puzzle",
        "next_puzzle",
        "practise",
        "next_position",
        "history",
        "refresh",
        "clear",
        "download_log",
        "download_page",
    ]


class MoveRequest(TypedDict):
    """Make a move such as `8S:H`. A table always offers this, so that a refusal can say why."""

    action: Literal["move"]
    move: str
    draw_on: NotRequired[bool]


class AgainRequest(TypedDict):
    """Deal the same cards again: 0 for the same hand, and 1 for the next seat's."""

    action: Literal["again"]
    seats_on: int


class DealRequest(TypedDict):
    """Deal the next game: the deal with a `number`, or a solitaire at a `hand_limit`."""

    action: Literal["deal"]
    number: NotRequired[str]
    first: NotRequired[int]
    """The seat that leads a numbered deal."""
    hand_limit: NotRequired[int]


class SettingRequest(TypedDict):
    """Change one setting for the next deal."""

    action: Literal["setting"]
    name: str
    value: SettingValue
    seat: NotRequired[int]


class ResumeRequest(TypedDict):
    """Go on with a saved game."""

    action: Literal["resume"]
    file: str


class ReviewRequest(TypedDict):
    """Open a table's finished game in the viewer, and judge one seat's play."""

    action: Literal["review"]
    seat: int


class GameRequest(TypedDict):
    """Open a game in the viewer, or list the page that it is on."""

    action: Literal["open", "list", "review_game"]
    number: int | None
    """Counts from 1. It is null if the person typed no number."""


class ReviewSeatRequest(TypedDict):
    """Judge one seat's play in the viewer's game."""

    action: Literal["review_seat"]
    seat: int


class TakeRequest(TypedDict):
    """Take a seat in the viewer's game and play on from a step, or try a `move` there."""

    action: Literal["take"]
    step: int
    seat: int
    move: NotRequired[str]
    one_seat: NotRequired[bool]
    """Whether the viewer shows only what that seat saw."""


class UploadRequest(TypedDict):
    """A piece of a log file of `size` bytes: `data` in base 64, which starts `at` some byte."""

    action: Literal["upload"]
    name: str
    size: int
    at: int
    data: str


class CommentRequest(TypedDict):
    """Set the comment at a step of the viewer's game."""

    action: Literal["comment"]
    step: int
    text: str
    one_seat: NotRequired[bool]
    """Whether it was written in a view of one seat, and so goes below any hidden comment."""


class AnswerRequest(TypedDict):
    """Answer the quiz's question with an option's index, or with the cards picked."""

    action: Literal["answer"]
    answer: int | list[str]


class LanguageRequest(TypedDict):
    """Show this widget, and those made later, in another language. It is always on offer."""

    action: Literal["language"]
    code: str


Request = (
    PlainRequest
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
    | LanguageRequest
)


class RequestEnvelope(TypedDict):
    """What the browser sends beside a request's own fields."""

    ticket: str
    revision: int
    """That of the scene on which the person acted."""


class Answer(TypedDict):
    """The reply to a request. It is `stale` if the scene had changed, and nothing was done."""

    ticket: str | None
    refused: NotRequired[str]
    stale: NotRequired[bool]
    file: NotRequired[str]
    """The text of a file that was asked for."""


class Progress(TypedDict):
    """How far a slow request has got, from 0 to 1."""

    progress: float


class ObserverFault(TypedDict):
    """What an observer of a viewer's `step` raised."""

    fault: str
