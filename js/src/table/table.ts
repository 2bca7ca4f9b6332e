/** The table: a board that can be played on. Python says what is legal; this only asks. */
import { Board } from "../board/board";
import { celebrate, shake } from "../board/motion";
import { focused, keepFocus } from "../bridge/focus";
import type { Cover, Offer, Request, TableFrame, TableScene } from "../scene";
import { button, h, setClass, setEnabled, setText } from "../ui/dom";
import { rulesButton } from "../ui/rules-button";
import { type Context, offers, type Published, type Screen } from "../ui/screen";
import { onKeys } from "../ui/shortcuts";
import { leave } from "./confirm";
import { CoverBox } from "./cover";
import { endingParts } from "./ending";
import { chances } from "./offer";
import { Pacer } from "./pacer";
import { PlayPicker } from "./play-picker";
import { ResumeOffer } from "./resume";
import { Settings } from "./settings";
import { Task } from "./task";

export class Table implements Screen<TableScene> {
  el: HTMLElement;
  #context: Context;
  #scene: Published<TableScene>;
  #frame?: TableFrame;
  #board: Board;
  #pacer: Pacer;
  #picker: PlayPicker;
  #settings: Settings;
  #resume: ResumeOffer;
  #task: Task;
  #cover = new CoverBox(() => this.#context.link.ask({ action: "uncover" }));
  /** What the ending that is showing was made from. */
  #endingKey = "";
  /** Whether this view saw the game in play. A win that it only finds is not celebrated. */
  #sawPlay = false;
  #ending = h("div", "ending");
  #hint = h("div", "chances");
  #notice = h("p", { class: "notice", role: "alert" });
  #standing = h("p", "standing");
  #pass = button("Pass", () => this.#move("pass"), "button primary");
  #undo = button("Undo", () => this.#context.link.ask({ action: "undo" }));
  #hintButton = button("Hint", async () => {
    await this.#context.link.ask({ action: "hint" });
    this.#hint.scrollIntoView({ block: "nearest" });
  });
  #deal = button("New deal", () => this.#newDeal());
  #reset = button("Reset", () => this.#context.link.ask({ action: "reset" }));
  #settingsButton = button("Settings", () => {
    const redraw = () =>
      this.#frame && this.#showFrame({ ...this.#frame, new_deal: false, banner: "" });
    this.#settings.open(this.#scene, redraw, (number) => this.#newDeal(number));
  });
  #retry = button("Retry", () => this.#context.link.ask({ action: "retry" }));

  constructor(context: Context, scene: Published<TableScene>) {
    this.#context = context;
    this.#scene = scene;
    const draw = () => this.#move("draw", this.#board.middle.stock);
    const pick = (card: string) => this.#picker.pick(card);
    const look = () => {
      const lines = this.#scene.played.map((line) => h("li", "", line));
      if (this.#pacer.idle) context.panel.open("rules", "Played so far", [h("ul", "", ...lines)]);
    };
    this.#board = new Board(context.preferences, { pick, draw, look });
    this.#picker = new PlayPicker(this.#board, context.panel, this.#move.bind(this));
    this.#board.el.append(this.#picker.el);
    this.#pacer = new Pacer(context.preferences, context.closed, (frame) => this.#showFrame(frame));
    this.#settings = new Settings(context);
    this.#resume = new ResumeOffer(context);
    this.#task = new Task(this.#board, context);
    this.#board.el.append(this.#cover.el);
    this.#board.middle.left.append(this.#pass);
    this.#board.middle.el.append(this.#ending);
    this.el = h("div", "table", this.#board.el, this.#hint, this.#notice, this.#bar());
    context.link.onWarning = (text) => this.#board.status.warn(text);
    this.#bindKeys();
  }

  #bindKeys(): void {
    const { middle } = this.#board;
    const above = () => this.#picker.focusTarget ?? (this.#pass.hidden ? middle.stock : this.#pass);
    onKeys(this.el, {
      ArrowUp: () => above().focus(),
      ArrowDown: () => this.#board.ownHand?.nearestPlayable()?.focus(),
      Escape: () => this.#picker.cancel(),
    });
  }

  #bar(): HTMLElement {
    const [scene, context] = [this.#scene, this.#context];
    const goBack = () => leave(context, this.#scene, { action: "back" });
    const back = button(scene.task ? "Back to the game" : "Back", goBack);
    back.hidden = !offers(scene, "back");
    const games = button("My games", () => context.link.ask({ action: "history" }));
    games.hidden = !offers(scene, "history");
    const rules = rulesButton(context.panel, () => this.#scene.rules);
    const own = [this.#undo, this.#hintButton, this.#retry, this.#reset, this.#deal];
    const buttons = [back, ...own, rules, games];
    const row = h("div", "row", this.#picker.lastCard, ...buttons, this.#settingsButton);
    return h("div", "bar", this.#resume.el, this.#standing, row);
  }

  show(scene: Published<TableScene>): void {
    const { panel } = this.#context;
    if (panel.kind === "suits") panel.close();
    if (scene.epoch !== this.#scene.epoch) this.#picker.reset();
    this.#scene = scene;
    const before = this.#frame;
    this.#pacer.enqueue(scene);
    if (this.#frame === before) this.#renderControls();
    this.#settings.show(scene);
  }

  focusTarget(): HTMLElement | undefined {
    if (!this.#cover.el.hidden) return this.#cover.button;
    if (!this.#scene.offer && this.#task.focusTarget) return this.#task.focusTarget;
    if (this.#ending.hidden) return this.#board.ownHand?.nearestPlayable();
    return this.#ending.querySelector("button") ?? undefined;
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
    const { notice, standing, saved, resumed } = this.#scene;
    const cover = this.#pacer.idle ? this.#scene.cover : null;
    const offer = this.#offer();
    const hint = offer && this.#scene.hint;
    this.#sawPlay ||= !!offer;
    const { narration = "", prompt = "" } = this.#frame ?? {};
    this.#board.status.say(hint ? hint.advice : narration, hint?.reason ?? cover?.title ?? prompt);
    this.#task.show(this.#scene, this.#pacer.idle);
    this.#renderCover(cover);
    this.#resume.show(saved, resumed);
    this.#picker.show(offer, hint?.move);
    this.#hint.replaceChildren(...(hint?.title ? chances(hint) : []));
    this.#renderButtons();
    setText(this.#notice, notice);
    if (this.#frame?.standing || this.#pacer.idle)
      setText(this.#standing, this.#frame?.standing || standing);
    this.#renderEnding();
  }

  #renderCover(cover: Cover | null): void {
    this.#cover.show(cover, this.#sawPlay);
    setClass(this.el, "covered", cover);
    if (cover && this.#context.root.matches(":focus"))
      this.#cover.button.focus({ preventScroll: true });
  }

  #renderButtons(): void {
    const scene = this.#scene;
    this.#pass.hidden = !this.#offer()?.may_pass;
    this.#picker.lastCard.hidden = !scene.last_card;
    setEnabled(this.#picker.lastCard, this.#offer());
    // The ending has a Retry of its own.
    this.#retry.hidden = !offers(scene, "retry") || !!scene.ending;
    this.#undo.hidden = !scene.undoes;
    setEnabled(this.#undo, offers(scene, "undo"));
    this.#hintButton.hidden = !scene.hints;
    setEnabled(this.#hintButton, offers(scene, "hint") && this.#pacer.idle);
    this.#reset.hidden = !offers(scene, "reset");
    this.#deal.hidden = !offers(scene, "deal");
    setText(this.#settingsButton, scene.waiting ? "Settings: changes wait for a deal" : "Settings");
  }

  #renderEnding(): void {
    const key = `${this.#scene.epoch} ${this.#scene.ends_match}`;
    const ending = this.#pacer.idle ? this.#scene.ending : null;
    this.#ending.hidden = !ending;
    setClass(this.el, "over", ending);
    if (!ending) this.#ending.replaceChildren();
    if (!ending || (this.#endingKey === key && this.#ending.firstChild)) return;
    this.#endingKey = key;
    const ask = (request: Request) =>
      request.action === "deal" && !request.hand_limit
        ? this.#newDeal()
        : this.#context.link.ask(request);
    this.#ending.replaceChildren(...endingParts(this.#scene, ending, ask));
    if (focused(this.#board.el)) this.focusTarget()?.focus({ preventScroll: true });
    if (ending.won && this.#sawPlay) celebrate(this.el);
    this.#sawPlay = false;
  }

  async #move(move: string, source?: HTMLElement): Promise<void> {
    if (!this.#pacer.idle || !offers(this.#scene, "move")) return;
    const draw_on = this.#context.preferences.drawsOn(this.#scene.draws_on);
    const answer = this.#context.link.ask({ action: "move", move, draw_on });
    this.#board.expectMove();
    const { refused } = await answer;
    if (refused || (this.#scene.offer && this.#scene.task?.right === false))
      shake(source?.firstElementChild);
  }

  #newDeal(number = ""): void {
    leave(this.#context, this.#scene, { action: "deal", number });
  }
}
