/** The table: a board that can be played on. Python says what is legal; this only asks. */
import { Board } from "./board";
import { type Context, rulesButton } from "./context";
import { button, enable, focused, h, keepFocus, mark, write } from "./dom";
import { endingParts } from "./ending";
import { onKeys } from "./keys";
import { celebrate, shake } from "./motion";
import { chances, markOffer } from "./offer";
import { Pacer } from "./pacer";
import type { Offer, Screen, TableFrame, TableScene } from "./scene";
import { Settings } from "./settings";
import { chooseSuit } from "./suit-chooser";

export class Table implements Screen<TableScene> {
  el: HTMLElement;
  #context: Context;
  #scene: TableScene;
  #frame?: TableFrame;
  #board: Board;
  #pacer: Pacer;
  #settings: Settings;
  /** The `line` whose ending is showing. */
  #ended = -1;
  /** Whether this view saw the game in play. A win that it only finds is not celebrated. */
  #watched = false;
  #ending = h("div", "ending");
  #hint = h("div", "chances");
  #notice = h("p", { class: "notice", role: "alert" });
  #standing = h("p", "standing");
  #pass = button("Pass", () => this.#move("pass"), "button primary");
  #undo = button("Undo", () => this.#context.link.ask("undo"));
  #askHint = button("Hint", async () => {
    await this.#context.link.ask("hint");
    this.#hint.scrollIntoView({ block: "nearest" });
  });
  #restart = button("", () => this.#newDeal());
  #retry = button("Retry", () => this.#context.link.ask("retry"));

  constructor(context: Context, scene: TableScene) {
    this.#context = context;
    this.#scene = scene;
    const draw = () => this.#move("draw", this.#board.middle.stock);
    this.#board = new Board(context.display, { pick: (card) => this.#pick(card), draw });
    this.#pacer = new Pacer(context.display, context.closed, (frame) => this.#play(frame));
    this.#settings = new Settings(context);
    this.#board.middle.left.append(this.#pass);
    this.#board.middle.el.append(this.#ending);
    this.el = h("div", "table", this.#board.el, this.#hint, this.#notice, this.#bar());
    context.link.onTrouble = (text) => this.#board.status.warn(text);
    onKeys(this.el, {
      ArrowUp: () => (this.#pass.hidden ? this.#board.middle.stock : this.#pass).focus(),
      ArrowDown: () => this.#board.own?.nearest()?.focus(),
    });
  }

  #bar(): HTMLElement {
    const redraw = () => this.#frame && this.#play({ ...this.#frame, fresh: false, banner: "" });
    const open = () => this.#settings.open(this.#scene, redraw, () => this.#newDeal());
    const back = button("Back", () => this.#leave("back", "Return to the viewer"));
    back.hidden = !this.#scene.depth;
    const rules = rulesButton(this.#context, () => this.#scene.rules);
    const buttons = [back, this.#undo, this.#askHint, this.#retry, this.#restart, rules];
    return h("div", "bar", this.#standing, h("div", "row", ...buttons, button("Settings", open)));
  }

  show(scene: TableScene): void {
    const { panel } = this.#context;
    if (panel.kind === "suits") panel.close();
    this.#scene = scene;
    const before = this.#frame;
    this.#pacer.take(scene);
    if (this.#frame === before) this.#dress();
    if (panel.kind === "settings") this.#settings.show(scene);
  }

  refocus(): HTMLElement | undefined {
    if (this.#ending.hidden) return this.#board.own?.nearest();
    return this.#ending.querySelector("button") ?? undefined;
  }

  /** What may be done, once the player has seen all that has happened. */
  #offer(): Offer | null {
    return this.#pacer.idle ? this.#scene.offer : null;
  }

  #play(frame: TableFrame): void {
    const change = () => {
      this.#frame = frame;
      this.#board.show(frame, this.#scene.seating, frame.fresh);
      this.#dress();
    };
    keepFocus(this.#context.root, change, () => this.refocus());
  }

  /** Bring everything but the cards up to date. */
  #dress(): void {
    const { lesson, canUndo, seating, ending, notice, standing } = this.#scene;
    const offer = this.#offer();
    const hint = offer && this.#scene.hint;
    this.#watched ||= !!offer;
    const { told = "", next = "" } = this.#frame ?? {};
    this.#board.status.say(hint ? hint.advice : told, hint ? hint.reason : next);
    markOffer(this.#board, offer, hint?.move);
    this.#hint.replaceChildren(...(hint ? chances(hint) : []));
    this.#pass.hidden = !offer?.pass;
    this.#retry.hidden = lesson || seating.names.length > 1 || !!ending;
    enable(this.#undo, canUndo);
    enable(this.#askHint, offer);
    write(this.#restart, lesson ? "Reset" : "New deal");
    write(this.#notice, notice);
    if (this.#pacer.idle) write(this.#standing, standing);
    this.#dressEnding();
  }

  #dressEnding(): void {
    const { line } = this.#scene;
    const ending = this.#pacer.idle ? this.#scene.ending : null;
    this.#ending.hidden = !ending;
    mark(this.el, "over", ending);
    if (!ending) this.#ending.replaceChildren();
    if (!ending || (this.#ended === line && this.#ending.firstChild)) return;
    this.#ended = line;
    this.#ending.replaceChildren(...endingParts(this.#scene, ending, this.#context.link));
    if (focused(this.#board.el)) this.refocus()?.focus({ preventScroll: true });
    if (ending.won && this.#watched) celebrate(this.el);
    this.#watched = false;
  }

  #pick(card: string): void {
    const { own } = this.#board;
    const moves = this.#offer()?.cards[card] ?? [card];
    const play = (move: string) => this.#move(move, own?.slots.get(card));
    const rest = [...(own?.slots.keys() ?? [])].filter((other) => other !== card);
    if (moves.length === 1) play(moves[0] ?? card);
    else chooseSuit(this.#context.panel, moves, rest, this.#scene.hint?.move, play);
  }

  async #move(move: string, source?: HTMLElement): Promise<void> {
    if (!this.#pacer.idle) return;
    const answer = this.#context.link.ask("move", move);
    this.#board.expectMove();
    const { refused } = await answer;
    if (refused) shake(source?.firstElementChild);
  }

  #newDeal(): void {
    this.#leave(this.#scene.lesson ? "retry" : "deal", "Deal a new game");
  }

  /** Ask for something that ends this game, first making sure of a player who has moved in it. */
  #leave(action: string, label: string): void {
    const { link, panel } = this.#context;
    const { lesson, ending, canUndo } = this.#scene;
    const go = () => {
      panel.close();
      link.ask(action);
    };
    const warning = h("p", "", "This game is not over. It will not be counted.");
    const confirm = button(label, go, "button primary");
    if (lesson || ending || !canUndo) go();
    else panel.open("confirm", "Give up this game?", [warning, confirm], "Keep playing");
  }
}
