/** The viewer: it holds every frame of a game, and steps through them by itself. */
import { Board } from "../board/board";
import { count } from "../board/hand";
import { focused } from "../bridge/focus";
import { isChord } from "../bridge/keys";
import type { Fault, Request, ReviewChart, ViewerFrame, ViewerScene } from "../scene";
import { button, h, setChildren, setClass, setEnabled, setText } from "../ui/dom";
import { download } from "../ui/download";
import { rulesButton } from "../ui/rules-button";
import { type Context, offers, type Published, type Screen } from "../ui/screen";
import { onKeys } from "../ui/shortcuts";
import { Chart } from "./chart";
import { Choices } from "./choices";
import { Opener, writeComment } from "./forms";
import { GameList } from "./game-list";
import { MoveList } from "./move-list";
import { Perspective, tell } from "./perspective";
import { Playback } from "./playback";
import { revealBoard } from "./reveal";

export class Viewer implements Screen<ViewerScene> {
  el: HTMLElement;
  #context: Context;
  #scene: Published<ViewerScene>;
  #epoch = -1;
  #step = 0;
  #perspective: Perspective;
  #board: Board;
  #playback: Playback;
  #games: GameList;
  #moves = new MoveList();
  #chart = new Chart();
  #choices = new Choices((move) =>
    this.#leave({ action: "take", step: this.#step, seat: this.#bottomSeat(), move }),
  );
  #opener: Opener;
  #open = button("Open a log", () => this.#opener.openPanel());
  #comment = button("Comment", () =>
    writeComment(this.#context, this.#step, this.#scene.frames[this.#step]?.comment ?? ""),
  );
  #download = button("Download log", () => download(this.#scene.log));
  #buttons = h("div", "row");
  #fault = h("p", "notice");
  #rules: HTMLElement;
  #back = button("Back", () => this.#leave({ action: "back" }));
  #take = button("", () =>
    this.#leave({ action: "take", step: this.#step, seat: this.#seatToTake() }),
  );
  #review = button("Review", () => this.#askReview(this.#seatToReview()));
  #jump = (step: number): void => this.#playback.jump(step);

  constructor(context: Context, scene: Published<ViewerScene>) {
    this.#context = context;
    this.#scene = scene;
    this.#board = new Board(context.preferences, { pick: (card) => this.#choices.pick(card) });
    this.#opener = new Opener(context);
    if (offers(scene, "upload")) this.#opener.takeDrops();
    this.#playback = new Playback((step) => this.#go(step), context.closed);
    this.#perspective = new Perspective(context.model, () => this.#redraw());
    this.#games = new GameList(context);
    this.#rules = rulesButton(this.#context.panel, () => this.#scene.rules);
    const aside = h("div", "aside", this.#moves.el);
    const split = h("div", "split", this.#board.el, this.#playback.el, aside);
    const bar = h("div", "bar", this.#perspective.el, this.#buttons);
    const attributes = { class: "viewer", role: "group", "aria-label": "Game viewer", tabindex: 0 };
    this.el = h("div", attributes, this.#games.notice, this.#fault, split);
    this.el.append(this.#choices.el, bar, this.#chart.el);
    context.link.onWarning = (text) => this.#board.status.warn(text);
    context.link.onProgress = (fraction) => this.#chart.progress(fraction);
    this.#listen();
  }

  /** Only the widget's own viewer has the `step` trait; one opened from a table keeps its step. */
  get #syncsStep(): boolean {
    return !offers(this.#scene, "back");
  }

  #renderButtons(): void {
    const ifOffered = (action: Request["action"], el: HTMLElement) =>
      offers(this.#scene, action) ? [el] : [];
    setChildren(this.#buttons, [
      ...ifOffered("back", this.#back),
      ...ifOffered("open", this.#games.el),
      ...ifOffered("take", this.#take),
      ...ifOffered("review_seat", this.#review),
      ...ifOffered("comment", this.#comment),
      this.#download,
      ...ifOffered("upload", this.#open),
      this.#rules,
    ]);
    const name = this.#scene.seating.names[this.#seatToReview()];
    setText(this.#review, `Review ${name === "You" ? "your" : `${name}'s`} play`);
  }

  #listen(): void {
    const { model, closed } = this.#context;
    const by = (steps: number) => () => this.#jump(this.#step + steps);
    const arrows = { ArrowLeft: by(-1), ArrowUp: by(-1), ArrowRight: by(1), ArrowDown: by(1) };
    const keys: Record<string, () => void> = { ...arrows, Home: by(-Infinity), End: by(Infinity) };
    // Heard first, since in Show these keys would expose another hand. Space opens its list.
    const step = (event: KeyboardEvent) => {
      const stepping = (event.target as Element).closest(".c8-hand,.c8-show");
      if (!stepping || !keys[event.key] || isChord(event)) return;
      event.preventDefault();
      if (stepping.matches(".c8-hand")) this.el.focus({ preventScroll: true });
      keys[event.key]?.();
    };
    this.el.addEventListener("keydown", step, true);
    onKeys(this.el, keys);
    if (!this.#syncsStep) return;
    const follow = () => model.get("step") === this.#step || this.#draw(model.get("step"));
    const warn = ({ fault }: Partial<Fault>) => fault && this.#board.status.warn(fault);
    model.on("change:step", follow);
    model.on("msg:custom", warn);
    closed.addEventListener("abort", () => {
      model.off("change:step", follow);
      model.off("msg:custom", warn);
    });
  }

  show(scene: Published<ViewerScene>): void {
    const opening = scene.epoch !== this.#epoch;
    const first = this.#epoch < 0;
    [this.#scene, this.#epoch] = [scene, scene.epoch];
    if (opening) {
      this.#playback.stop();
      this.#step = first && this.#syncsStep ? this.#context.model.get("step") : scene.step;
      this.#perspective.open(scene);
    }
    setClass(this.el, "blank", !scene.frames.length);
    if (!scene.frames.length) this.el.append(this.#opener.form("Open a log"));
    else if (opening) this.#opener.el.remove();
    this.#games.show(scene.games);
    setText(this.#fault, scene.fault && `This game is shown up to a fault. ${scene.fault}`);
    this.#redraw(opening);
    if (offers(scene, "review_seat") && scene.reviewed !== null && !scene.review)
      this.#askReview(scene.reviewed, first);
  }

  focusTarget(): HTMLElement {
    return this.el;
  }

  /** Ask for a screen that takes this one's place. */
  async #leave(request: Request): Promise<void> {
    const { link, root } = this.#context;
    await link.ask(request);
    revealBoard(root);
  }

  async #askReview(seat: number, scrollToIt = true): Promise<void> {
    this.#chart.progress(0);
    await this.#context.link.ask({ action: "review_seat", seat });
    this.#fillChart();
    this.#chart.show(this.#step);
    if (scrollToIt && focused(this.el)) this.#chart.el.scrollIntoView({ block: "nearest" });
  }

  /** The review, unless it was made from cards that this view hides. */
  #visibleReview(): ReviewChart | null {
    const { review } = this.#scene;
    return review && this.#perspective.sees(review.seat) ? review : null;
  }

  #fillChart(): void {
    const review = this.#visibleReview();
    const go = (step: number) => {
      this.#jump(step);
      revealBoard(this.el);
    };
    if (this.#scene.review && !review) this.#chart.withhold();
    else this.#chart.fill(review, go);
  }

  #fillMoves(): void {
    const moves = this.#scene.frames.map((frame, at) => ({
      text: this.#narration(frame),
      // A comment may name any card.
      comment:
        this.#perspective.sees(null) || this.#scene.open_comments.includes(at)
          ? frame.comment_html
          : "",
      cost: this.#visibleReview()?.mistakes.find(({ step }) => step + 1 === at)?.cost,
    }));
    this.#moves.fill(moves, this.#jump);
  }

  #redraw(newDeal = false): void {
    this.#renderButtons();
    this.#fillChart();
    this.#fillMoves();
    this.#draw(this.#step, newDeal);
  }

  #narration(frame: ViewerFrame): string {
    return this.#perspective.sees(frame.mover) ? frame.narration : frame.public_narration;
  }

  #seatToReview(): number {
    return this.#perspective.seat ?? this.#scene.reviewed ?? 0;
  }

  #bottomSeat(): number {
    return this.#perspective.seat ?? this.#scene.review?.seat ?? 0;
  }

  /** The seat that Play from here gives to the person. */
  #seatToTake(): number {
    return this.#perspective.seat ?? this.#scene.frames[this.#step]?.turn ?? 0;
  }

  #go(step: number): void {
    if (step !== this.#step) this.#draw(step);
    else this.#playback.show(step, this.#scene.frames.length - 1);
    if (this.#syncsStep) tell(this.#context.model, "step", step);
  }

  #draw(step: number, newDeal = false): void {
    const { frames, seating } = this.#scene;
    const frame = frames[step];
    if (!frame) return;
    this.#step = step;
    const hands = frame.hands.map((cards, seat) =>
      this.#perspective.sees(seat) ? cards : count(cards),
    );
    this.#board.show({ ...frame, hands }, { ...seating, seat: this.#bottomSeat() }, newDeal);
    this.#board.status.say(this.#narration(frame), frame.prompt);
    this.#playback.show(step, frames.length - 1);
    this.#moves.show(step, this.#scene.hide_future);
    const choices = this.#visibleReview()?.choices[step] ?? [];
    this.#choices.show(this.#board, choices, offers(this.#scene, "take"));
    this.#chart.show(step);
    setEnabled(this.#take, frame.turn !== null);
    const name = seating.names[this.#seatToTake()];
    setText(this.#take, name === "You" ? "Play from here" : `Play from here as ${name}`);
  }
}
