/** The viewer: it holds every frame of a game, and steps through them by itself. */
import { Board } from "../board/board";
import { count } from "../board/hand";
import { focused } from "../bridge/focus";
import { isChord } from "../bridge/keys";
import type { ObserverFault, Request, ReviewChart, ViewerFrame, ViewerScene } from "../scene";
import { button, h, setChildren, setClass, setEnabled, setText } from "../ui/dom";
import { Practise } from "../ui/practise";
import { rulesButton } from "../ui/rules-button";
import { type Context, offers, type Published, type Screen } from "../ui/screen";
import { onKeys } from "../ui/shortcuts";
import { Chart } from "./chart";
import { Choices } from "./choices";
import { openCommentForm } from "./comment-form";
import { confirmLoss } from "./confirm-loss";
import { downloadLog, downloadPage } from "./downloads";
import { GameList } from "./game-list";
import { MoveList } from "./move-list";
import { Opener } from "./opener";
import { Perspective } from "./perspective";
import { Playback } from "./playback";
import { revealBoard } from "./reveal";
import { setTrait } from "./traits";

export class Viewer implements Screen<ViewerScene> {
  el: HTMLElement;
  #context: Context;
  #scene: Published<ViewerScene>;
  /** The epoch of the game that has been drawn, or null before the first. */
  #epoch: number | null = null;
  #step = 0;
  #perspective: Perspective;
  #board: Board;
  #playback: Playback;
  #games: GameList;
  #opener: Opener;
  #moves: MoveList;
  #chart: Chart;
  #choices: Choices;
  #fault = h("p", "notice");
  #unsaved = h("p", { class: "unsaved", "aria-live": "polite" });
  #buttons = h("div", "row");
  #back: HTMLElement;
  #take = button("", () => this.#takeSeat(this.#seatToTake()));
  #review = button("", () => this.#askReview(this.#seatToReview()));
  #comment: HTMLElement;
  #downloadLog: HTMLElement;
  #downloadPage: HTMLElement;
  #open: HTMLElement;
  #rules: HTMLElement;
  #practise: Practise;

  constructor(context: Context, scene: Published<ViewerScene>) {
    const { words } = context;
    this.el = h("div", {
      class: "viewer",
      role: "group",
      "aria-label": words.gettext("Game viewer"),
      tabindex: 0,
    });
    this.#moves = new MoveList(words, (step) => this.#playback.jump(step));
    this.#chart = new Chart(words, (step) => {
      this.#playback.jump(step);
      revealBoard(this.el);
    });
    this.#choices = new Choices(words, (move) => this.#takeSeat(this.#bottomSeat(), move));
    this.#back = button(words.pgettext("button", "Back"), () => this.#goBack());
    this.#comment = button(words.pgettext("button", "Comment"), () => this.#writeComment());
    this.#downloadLog = button(words.gettext("Download log"), () =>
      downloadLog(this.#context, this.#scene),
    );
    this.#downloadPage = button(words.gettext("Download page"), () => downloadPage(this.#context));
    this.#open = button(words.gettext("Open a log"), () => this.#opener.openPanel());
    this.#context = context;
    this.#scene = scene;
    this.#board = new Board(context.preferences, words, {
      pick: (card) => this.#choices.pick(card),
    });
    this.#opener = new Opener(context);
    this.#playback = new Playback(words, (step) => this.#goTo(step), context.closed);
    this.#perspective = new Perspective(context.model, words, () => this.#redraw());
    this.#games = new GameList(context);
    this.#rules = rulesButton(context, () => this.#scene.rules);
    this.#practise = new Practise(context.link, words, () => revealBoard(context.root));
    this.#layOut();
    context.link.onWarning = (text) => this.#board.status.warn(text);
    context.link.onProgress = (fraction) => this.#chart.progress(fraction);
    if (offers(scene, "upload")) this.#opener.takeDrops();
    this.#listenToKeys();
    if (this.#hasStepTrait) this.#followStepTrait();
  }

  show(scene: Published<ViewerScene>): void {
    const isFirstGame = this.#epoch === null;
    const isNewGame = scene.epoch !== this.#epoch;
    this.#scene = scene;
    this.#epoch = scene.epoch;
    if (isNewGame) this.#startGame(isFirstGame);
    this.#games.show(scene.games);
    this.#showNotices();
    this.#redraw(isNewGame);
    if (offers(scene, "review_seat") && scene.reviewed !== null && !scene.review)
      this.#askReview(scene.reviewed, isFirstGame);
  }

  focusTarget(): HTMLElement {
    return this.el;
  }

  /** Put the viewer's parts in their places. */
  #layOut(): void {
    const aside = h("div", "aside", this.#moves.el);
    this.el.append(
      this.#games.notice,
      this.#fault,
      h("div", "split", this.#board.el, this.#playback.el, aside),
      this.#choices.el,
      this.#unsaved,
      h("div", "bar", this.#perspective.el, this.#buttons),
      this.#chart.el,
      this.#practise.el,
    );
  }

  /** Only the widget's own viewer has the `step` trait; one opened from a table keeps its step. */
  get #hasStepTrait(): boolean {
    return !offers(this.#scene, "back");
  }

  /** Let the arrows, Home and End step through the game. */
  #listenToKeys(): void {
    const previous = () => this.#playback.jump(this.#step - 1);
    const next = () => this.#playback.jump(this.#step + 1);
    const keys: Record<string, () => void> = {
      ArrowLeft: previous,
      ArrowUp: previous,
      ArrowRight: next,
      ArrowDown: next,
      Home: () => this.#playback.jump(0),
      End: () => this.#playback.jump(this.#scene.frames.length - 1),
    };
    onKeys(this.el, keys);
    // A hand and the Show menu have their own uses for these keys, so there they are taken first.
    const stepInstead = (event: KeyboardEvent) => {
      const control = (event.target as Element).closest(".c8-hand,.c8-show");
      const step = keys[event.key];
      if (!control || !step || isChord(event)) return;
      event.preventDefault();
      if (control.matches(".c8-hand")) this.el.focus({ preventScroll: true });
      step();
    };
    this.el.addEventListener("keydown", stepInstead, { capture: true });
  }

  /** Draw each step that Python sets, and show what an observer of `step` raises. */
  #followStepTrait(): void {
    const { model, closed } = this.#context;
    const follow = () => {
      if (model.get("step") !== this.#step) this.#draw(model.get("step"));
    };
    const warn = ({ fault }: Partial<ObserverFault>) => {
      if (fault) this.#board.status.warn(fault);
    };
    model.on("change:step", follow);
    model.on("msg:custom", warn);
    closed.addEventListener("abort", () => {
      model.off("change:step", follow);
      model.off("msg:custom", warn);
    });
  }

  /** Get ready to draw the scene's game or, if no log is open, show the form that opens one. */
  #startGame(isFirstGame: boolean): void {
    const scene = this.#scene;
    this.#playback.stop();
    // After a reload, the trait has the step that the reader had reached.
    this.#step = isFirstGame && this.#hasStepTrait ? this.#context.model.get("step") : scene.step;
    this.#perspective.open(scene);
    const isEmpty = scene.frames.length === 0;
    setClass(this.el, "blank", isEmpty);
    if (isEmpty) this.el.append(this.#opener.form(this.#context.words.gettext("Open a log")));
    else this.#opener.el.remove();
  }

  /** Say whether the game stops at a fault, and whether the reader's comments are unsaved. */
  #showNotices(): void {
    const { words } = this.#context;
    const { fault, unsaved_comments } = this.#scene;
    // Translators: {fault} is one or more whole sentences about a wrong line in a log.
    const faultNotice = words.gettext("This game is shown up to a fault. {fault}", { fault });
    setText(this.#fault, fault ? faultNotice : "");
    const unsaved = words.gettext(
      "Your comments are saved nowhere yet. Press Download log to keep them.",
    );
    setText(this.#unsaved, unsaved_comments ? unsaved : "");
    this.#opener.warnOfLoss(unsaved_comments);
  }

  /** Draw all that depends on the scene or on whose view is shown. */
  #redraw(isNewGame = false): void {
    this.#showButtons();
    this.#fillChart();
    this.#fillMoves();
    this.#draw(this.#step, isNewGame);
  }

  /** Show the buttons that the scene offers. */
  #showButtons(): void {
    const ifOffered = (action: Request["action"], el: HTMLElement) =>
      offers(this.#scene, action) ? [el] : [];
    const seat = this.#seatToReview();
    const reviewIsShowing = this.#visibleReview()?.seat === seat;
    setChildren(this.#buttons, [
      ...ifOffered("back", this.#back),
      ...ifOffered("open", this.#games.el),
      ...ifOffered("take", this.#take),
      ...(reviewIsShowing ? [] : ifOffered("review_seat", this.#review)),
      ...ifOffered("comment", this.#comment),
      this.#downloadLog,
      ...ifOffered("download_page", this.#downloadPage),
      ...ifOffered("upload", this.#open),
      this.#rules,
    ]);
    this.#nameReviewButton(seat);
  }

  /** Say on the Review button whose play it would review. */
  #nameReviewButton(seat: number): void {
    const { names, you } = this.#scene.seating;
    const { words } = this.#context;
    const name = names[seat] ?? "";
    setText(
      this.#review,
      seat === you
        ? words.gettext("Review your play")
        : words.gettext("Review {name}'s play", { name }),
    );
  }

  /** Draw the review, or say that this view hides it. */
  #fillChart(): void {
    const review = this.#visibleReview();
    if (this.#scene.review && !review) this.#chart.withhold();
    else this.#chart.fill(review);
    this.#practise.el.hidden = !(review && offers(this.#scene, "practise"));
    this.#practise.clear();
  }

  /** List the moves, with the words, comments and costs that this view may show. */
  #fillMoves(): void {
    const mistakes = this.#visibleReview()?.mistakes ?? [];
    const moves = this.#scene.frames.map((frame, step) => ({
      text: this.#narration(frame),
      comment: this.#visibleComment(step).html,
      cost: mistakes.find((mistake) => mistake.step + 1 === step)?.cost,
    }));
    this.#moves.fill(moves);
  }

  /** Show a step that the reader chose, and tell Python of it. */
  #goTo(step: number): void {
    if (step !== this.#step) this.#draw(step);
    else this.#playback.show(step, this.#scene.frames.length - 1);
    if (this.#hasStepTrait) setTrait(this.#context.model, "step", step);
  }

  /** Draw the position after a number of moves. */
  #draw(step: number, isNewGame = false): void {
    const { frames, seating } = this.#scene;
    const frame = frames[step];
    if (!frame) return;
    this.#step = step;
    const hands = frame.hands.map((cards, seat) =>
      this.#perspective.shows(seat) ? cards : count(cards),
    );
    this.#board.show({ ...frame, hands }, { ...seating, seat: this.#bottomSeat() }, isNewGame);
    this.#board.status.say(this.#narration(frame), frame.prompt);
    this.#playback.show(step, frames.length - 1);
    this.#moves.show(step, this.#scene.hide_future);
    const choices = this.#visibleReview()?.choices[step] ?? [];
    this.#choices.show(this.#board, choices, offers(this.#scene, "take"));
    this.#chart.show(step);
    this.#showTakeButton(frame);
  }

  /** Name the seat that Play from here would take. Once the game is over, the button is off. */
  #showTakeButton({ turn }: ViewerFrame): void {
    const { words } = this.#context;
    const { seating } = this.#scene;
    setEnabled(this.#take, turn !== null);
    const seat = this.#seatToTake();
    const name = seating.names[seat] ?? "";
    setText(
      this.#take,
      seat === seating.you
        ? words.gettext("Play from here")
        : words.gettext("Play from here as {name}", { name }),
    );
  }

  /** Return the words for a frame's move. They name drawn cards only if this view shows them. */
  #narration({ mover, narration, public_narration }: ViewerFrame): string {
    return mover !== null && this.#perspective.shows(mover) ? narration : public_narration;
  }

  /** Return the review, unless it was made from cards that this view hides. */
  #visibleReview(): ReviewChart | null {
    const { review } = this.#scene;
    if (!review) return null;
    const { seat } = this.#perspective;
    return seat === null || seat === review.seat ? review : null;
  }

  /** Return as much of the comment at a step as this view shows. A comment may name any card. */
  #visibleComment(step: number): { text: string; html: string } {
    const { frames, open_comments } = this.#scene;
    if (this.#perspective.isOneSeat)
      return open_comments.find((comment) => comment.step === step) ?? { text: "", html: "" };
    return { text: frames[step]?.comment ?? "", html: frames[step]?.comment_html ?? "" };
  }

  /** Return the seat that the Review button asks about. */
  #seatToReview(): number {
    return this.#perspective.seat ?? this.#scene.reviewed ?? 0;
  }

  /** Return the seat that is drawn at the bottom of the board. */
  #bottomSeat(): number {
    return this.#perspective.seat ?? this.#scene.review?.seat ?? 0;
  }

  /** Return the seat that Play from here gives to the person. */
  #seatToTake(): number {
    return this.#perspective.seat ?? this.#scene.frames[this.#step]?.turn ?? 0;
  }

  /** Open the form for the comment at this step. */
  #writeComment(): void {
    const { text } = this.#visibleComment(this.#step);
    openCommentForm(this.#context, this.#step, text, this.#perspective.isOneSeat);
  }

  /** Ask for a table at which the person plays on from this step, perhaps with a first move. */
  #takeSeat(seat: number, move?: string): void {
    const one_seat = this.#perspective.isOneSeat;
    this.#leave({ action: "take", step: this.#step, seat, move, one_seat });
  }

  /** Close this viewer, after asking whether any unsaved comments may be lost. */
  #goBack(): void {
    const leave = () => this.#leave({ action: "back" });
    if (!this.#scene.unsaved_comments) {
      leave();
      return;
    }
    const { words } = this.#context;
    const warning = words.gettext(
      "Going back may lose your comments. To keep them, close this and press Download log first.",
    );
    confirmLoss(this.#context, warning, button(words.gettext("Go back anyway"), leave));
  }

  /** Ask for a screen that takes this one's place. */
  async #leave(request: Request): Promise<void> {
    const { link, root } = this.#context;
    await link.ask(request);
    revealBoard(root);
  }

  /** Ask Python to review a seat's play, showing its progress and then its chart. */
  async #askReview(seat: number, scrollToIt = true): Promise<void> {
    this.#chart.progress(0);
    await this.#context.link.ask({ action: "review_seat", seat });
    this.#fillChart();
    this.#chart.show(this.#step);
    const lowestPart = this.#practise.el.hidden ? this.#chart.el : this.#practise.el;
    if (scrollToIt && focused(this.el)) lowestPart.scrollIntoView({ block: "nearest" });
  }
}
