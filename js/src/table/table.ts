/** The table: a board that can be played on. Python says what is legal; this only asks. */
import { Board } from "../board/board";
import { celebrate, shake } from "../board/motion";
import { focused, keepFocus } from "../bridge/focus";
import type { Cover, DealRequest, Offer, Request, TableFrame, TableScene } from "../scene";
import { button, h, setClass, setEnabled, setText } from "../ui/dom";
import { type Context, offers, type Published, type Screen } from "../ui/screen";
import { onKeys } from "../ui/shortcuts";
import { TableButtons } from "./buttons";
import { leave } from "./confirm";
import { CoverBox } from "./cover";
import { endingParts } from "./ending";
import { chances } from "./offer";
import { Pacer } from "./pacer";
import { PlayPicker } from "./play-picker";
import { ResumeOffer } from "./resume";
import { SecondTapGuard } from "./second-tap";
import { Settings } from "./settings";
import { Task } from "./task";

export class Table implements Screen<TableScene> {
  el: HTMLElement;
  #context: Context;
  #scene: Published<TableScene>;
  /** The frame that is showing, which may be behind the scene's last. */
  #frame?: TableFrame;
  #board: Board;
  #pacer: Pacer;
  #picker: PlayPicker;
  #buttons: TableButtons;
  #settings: Settings;
  #resume: ResumeOffer;
  #task: Task;
  #cover: CoverBox;
  #newHandGuard = new SecondTapGuard();
  /** What the ending that is showing was made from. */
  #endingKey = "";
  /** Whether this view saw the game in play. A win that it only finds is not celebrated. */
  #sawPlay = false;
  #ending = h("div", "ending");
  #hint = h("div", "chances");
  #notice = h("p", { class: "notice", role: "alert" });
  #standing = h("p", "standing");
  #pass: HTMLElement;

  constructor(context: Context, scene: Published<TableScene>) {
    const { words } = context;
    this.#cover = new CoverBox(words, () => this.#context.link.ask({ action: "uncover" }));
    this.#pass = button(
      words.pgettext("button", "Pass"),
      () => this.#move("pass"),
      "button primary",
    );
    this.#context = context;
    this.#scene = scene;
    this.#board = new Board(context.preferences, words, {
      pick: (card) => this.#pick(card),
      draw: () => this.#move("draw", this.#board.middle.stock),
      look: () => this.#showPlayedCards(),
    });
    this.#buttons = new TableButtons(context, {
      back: () => leave(context, this.#scene, { action: "back" }),
      hint: () => this.#askForHint(),
      newDeal: () => this.#deal({ action: "deal" }),
      settings: () => this.#openSettings(),
      rules: () => this.#scene.rules,
    });
    this.#picker = new PlayPicker(words, this.#board, context.panel, this.#move.bind(this));
    this.#pacer = new Pacer(context.preferences, context.closed, (frame) => this.#showFrame(frame));
    this.#settings = new Settings(context);
    this.#resume = new ResumeOffer(context);
    this.#task = new Task(this.#board, context);
    this.el = this.#layOut();
    context.link.onWarning = (text) => this.#board.status.warn(text);
    this.#bindKeys();
  }

  /** Put the table's parts on and around the board, and return the whole. */
  #layOut(): HTMLElement {
    const board = this.#board;
    board.el.append(this.#picker.el, this.#cover.el);
    board.middle.left.append(this.#pass);
    board.middle.el.append(this.#ending);
    this.#buttons.el.prepend(this.#picker.lastCard);
    const bar = h("div", "bar", this.#resume.el, this.#standing, this.#buttons.el);
    return h("div", "table", board.el, this.#hint, this.#notice, bar);
  }

  #bindKeys(): void {
    onKeys(this.el, {
      ArrowUp: () => this.#controlAboveHand().focus(),
      ArrowDown: () => this.#board.ownHand?.nearestPlayable()?.focus(),
      Escape: () => this.#picker.cancel(),
    });
  }

  /** The question about several cards if it is open, or else Pass if it shows, or else the stock. */
  #controlAboveHand(): HTMLElement {
    if (this.#picker.focusTarget) return this.#picker.focusTarget;
    return this.#pass.hidden ? this.#board.middle.stock : this.#pass;
  }

  /** Take in a scene. Its frames are shown one by one, and its controls once they all have been. */
  show(scene: Published<TableScene>): void {
    const { panel } = this.#context;
    const previous = this.#scene;
    const previousFrame = this.#frame;
    this.#scene = scene;
    if (panel.kind === "suits") panel.close();
    if (scene.epoch !== previous.epoch) this.#picker.reset();
    this.#pacer.enqueue(scene);
    if (this.#frame === previousFrame) this.#renderControls();
    this.#settings.show(scene);
    if (bringsAnotherHand(previous, scene)) this.#ignoreSecondTap();
  }

  focusTarget(): HTMLElement | undefined {
    if (!this.#cover.el.hidden) return this.#cover.button;
    if (!this.#scene.offer && this.#task.focusTarget) return this.#task.focusTarget;
    if (this.#ending.hidden) return this.#board.ownHand?.nearestPlayable();
    return this.#ending.querySelector("button") ?? undefined;
  }

  showLanguageMenu(): void {
    this.#openSettings();
    this.#settings.focusLanguage();
  }

  /** Take no move for a moment, since this hand has only just come under the pointer. */
  #ignoreSecondTap(): void {
    const controls = [this.#board.middle.stock, this.#pass];
    if (this.#board.ownHand) controls.push(this.#board.ownHand.el);
    this.#newHandGuard.wait(controls);
  }

  /** The legal moves, once the player has seen all that has happened. */
  #offer(): Offer | null {
    return this.#pacer.idle ? this.#scene.offer : null;
  }

  #showFrame(frame: TableFrame): void {
    const change = () => {
      this.#frame = frame;
      this.#board.show(frame, this.#scene.seating, frame.new_deal);
      this.#renderControls();
    };
    keepFocus(this.#context.root, change, () => this.focusTarget());
  }

  /** Bring everything but the cards up to date. */
  #renderControls(): void {
    const scene = this.#scene;
    const { idle } = this.#pacer;
    const cover = idle ? scene.cover : null;
    const offer = this.#offer();
    const hint = offer ? scene.hint : null;
    if (offer) this.#sawPlay = true;
    if (hint) this.#board.status.say(hint.advice, hint.reason);
    else this.#renderStatus(cover);
    this.#task.show(scene, idle);
    this.#renderCover(cover);
    this.#resume.show(scene.saved, scene.resumed);
    this.#picker.show(offer, hint?.move);
    this.#picker.lastCard.hidden = !scene.last_card;
    setEnabled(this.#picker.lastCard, offer);
    this.#pass.hidden = !offer?.may_pass;
    this.#hint.replaceChildren(...(hint?.title ? chances(hint) : []));
    this.#buttons.show(scene, idle);
    setText(this.#notice, scene.notice);
    this.#renderStanding();
    this.#renderEnding();
  }

  /** Say what has just happened, and then who is next or what to do. */
  #renderStatus(cover: Cover | null): void {
    const next = cover ? cover.title : this.#frame?.prompt;
    this.#board.status.say(this.#frame?.narration ?? "", next ?? "");
  }

  /** Show the frame's own score or, once every frame has been shown, the scene's. */
  #renderStanding(): void {
    if (this.#frame?.standing) setText(this.#standing, this.#frame.standing);
    else if (this.#pacer.idle) setText(this.#standing, this.#scene.standing);
  }

  #renderCover(cover: Cover | null): void {
    this.#cover.show(cover, this.#sawPlay);
    setClass(this.el, "covered", cover);
    if (cover && this.#context.root.matches(":focus"))
      this.#cover.button.focus({ preventScroll: true });
  }

  /** Show how the game ended, once its last move has been seen. An unchanged box is left alone. */
  #renderEnding(): void {
    const ending = this.#pacer.idle ? this.#scene.ending : null;
    const key = ending ? JSON.stringify([this.#scene.epoch, this.#scene.ends_match, ending]) : "";
    this.#ending.hidden = !ending;
    setClass(this.el, "over", ending);
    if (key === this.#endingKey) return;
    this.#endingKey = key;
    this.#ending.replaceChildren();
    if (!ending) return;
    this.#ending.append(
      ...endingParts(this.#context.words, this.#scene, ending, (request) => this.#goOn(request)),
    );
    if (focused(this.#board.el)) this.focusTarget()?.focus({ preventScroll: true });
    if (ending.won && this.#sawPlay) celebrate(this.el);
    this.#sawPlay = false;
  }

  /** Ask for one of the things that can follow a game. Play again may need confirming. */
  #goOn(request: Request): void {
    if (request.action === "deal" && !request.hand_limit) this.#deal(request);
    else this.#context.link.ask(request);
  }

  #pick(card: string): void {
    if (!this.#newHandGuard.isWaiting) this.#picker.pick(card);
  }

  /** Ask for a move. If it is refused or misses the task, shake the card or stock that it `used`. */
  async #move(move: string, used?: HTMLElement): Promise<void> {
    if (!this.#pacer.idle || !offers(this.#scene, "move")) return;
    const draw_on = this.#context.preferences.drawsOn(this.#scene.draws_on);
    const answer = this.#context.link.ask({ action: "move", move, draw_on });
    this.#board.expectMove();
    const { refused } = await answer;
    const refusedByTask = this.#scene.offer && this.#scene.task?.right === false;
    if (refused || refusedByTask) shake(used?.firstElementChild);
  }

  #deal(request: DealRequest): void {
    leave(this.#context, this.#scene, request);
  }

  async #askForHint(): Promise<void> {
    await this.#context.link.ask({ action: "hint" });
    // The hint appears above the buttons, and may have pushed them out of the window.
    this.#buttons.el.scrollIntoView({ block: "nearest" });
  }

  #showPlayedCards(): void {
    if (!this.#pacer.idle) return;
    const lines = this.#scene.played.map((line) => h("li", "", line));
    this.#context.panel.open("rules", this.#context.words.gettext("Played so far"), [
      h("ul", "", ...lines),
    ]);
  }

  #openSettings(): void {
    const redraw = () => {
      if (this.#frame) this.#showFrame({ ...this.#frame, new_deal: false, banner: "" });
    };
    this.#settings.open(this.#scene, redraw, (request) => this.#deal(request));
  }
}

/** Whether a scene lifts the cover, or puts another person's open hand at the bottom. */
function bringsAnotherHand(previous: TableScene, scene: TableScene): boolean {
  if (scene.cover || scene.ending) return false;
  return previous.cover !== null || previous.seating.seat !== scene.seating.seat;
}
