/** The viewer: it holds every frame of a game, and steps through them by itself. */
import { Board } from "./board";
import { Chart } from "./chart";
import { type Context, rulesButton } from "./context";
import { button, enable, focused, h, write } from "./dom";
import { GameList } from "./game-list";
import { count } from "./hand";
import { onKeys } from "./keys";
import { menu } from "./menu";
import { MoveList } from "./move-list";
import type { Screen, ViewerFrame, ViewerScene } from "./scene";
import { Transport } from "./transport";

const ALL = -1;

export class Viewer implements Screen<ViewerScene> {
  el: HTMLElement;
  #context: Context;
  #scene: ViewerScene;
  #line = -1;
  #step = 0;
  /** Whose eyes the game is seen through. */
  #eyes = ALL;
  #board: Board;
  #transport: Transport;
  #games: GameList;
  #moves = new MoveList();
  #chart = new Chart();
  #eyesMenu = h("div");
  #take = button("", () => this.#context.link.ask("take", [this.#step, this.#taker()]));
  #review = button("Review", () => this.#askReview(Math.max(this.#eyes, 0)));
  #jump = (step: number): void => this.#transport.jump(step);

  constructor(context: Context, scene: ViewerScene) {
    this.#context = context;
    this.#scene = scene;
    this.#board = new Board(context.display);
    this.#transport = new Transport((step) => this.#go(step), context.closed);
    this.#games = new GameList(context);
    const split = h(
      "div",
      "split",
      this.#board.el,
      this.#transport.el,
      h("div", "aside", this.#moves.el),
    );
    const attributes = { class: "viewer", role: "group", "aria-label": "Game viewer", tabindex: 0 };
    this.el = h("div", attributes, split, this.#bar(), this.#chart.el);
    context.link.onTrouble = (text) => this.#board.status.warn(text);
    context.link.onProgress = (part) => this.#chart.progress(part);
    this.#listen();
  }

  #bar(): HTMLElement {
    const { live, depth } = this.#scene;
    const back = depth ? [button("Back", () => this.#context.link.ask("back"))] : [];
    const asking = live ? [...back, this.#games.el, this.#take, this.#review] : [];
    const rules = rulesButton(this.#context, () => this.#scene.rules);
    return h("div", "bar", this.#eyesMenu, h("div", "row", ...asking, rules));
  }

  #listen(): void {
    const { model, closed } = this.#context;
    const by = (steps: number) => () => this.#jump(this.#step + steps);
    const arrows = { ArrowLeft: by(-1), ArrowUp: by(-1), ArrowRight: by(1), ArrowDown: by(1) };
    onKeys(this.el, { ...arrows, Home: by(-Infinity), End: by(Infinity) });
    // Only the widget's own viewer has the trait; one opened from a table keeps its step here.
    if (this.#scene.depth) return;
    const follow = () => model.get("step") === this.#step || this.#draw(model.get("step"));
    model.on("change:step", follow);
    closed.addEventListener("abort", () => model.off("change:step", follow));
  }

  show(scene: ViewerScene): void {
    const opening = scene.line !== this.#line;
    const first = this.#line < 0;
    [this.#scene, this.#line] = [scene, scene.line];
    if (opening) {
      this.#transport.stop();
      this.#eyes = scene.reviewed ?? ALL;
      this.#step = first && !scene.depth ? this.#context.model.get("step") : scene.step;
      this.#fillEyes();
    }
    this.#games.show(scene.games);
    this.#chart.fill(scene.review, this.#jump);
    this.#fillMoves();
    this.#draw(this.#step, opening);
    if (scene.live && scene.reviewed !== null && !scene.review) this.#askReview(scene.reviewed);
  }

  refocus(): HTMLElement {
    return this.el;
  }

  async #askReview(seat: number): Promise<void> {
    this.#chart.progress(0);
    await this.#context.link.ask("review", seat);
    this.#chart.fill(this.#scene.review, this.#jump);
    this.#chart.show(this.#step);
    if (focused(this.el)) this.#chart.el.scrollIntoView({ block: "nearest" });
  }

  #fillEyes(): void {
    const seats = this.#scene.seating.names.map((name, at): [number, string] => [
      at,
      `What ${name === "You" ? "you" : name} saw`,
    ]);
    const options: [number, string][] = [[ALL, "All hands"], ...seats];
    const choose = (eyes: number) => {
      this.#eyes = eyes;
      this.#fillMoves();
      this.#draw(this.#step);
    };
    const field = { name: "eyes", label: "Show", value: this.#eyes, options };
    this.#eyesMenu.replaceChildren(menu(field, choose));
  }

  #fillMoves(): void {
    const { frames, review } = this.#scene;
    const moves = frames.map((frame, at) => ({
      text: this.#words(frame),
      // A comment may name any card.
      comment: this.#eyes === ALL ? frame.comment : "",
      cost: review?.mistakes.find(({ step }) => step + 1 === at)?.cost,
    }));
    this.#moves.fill(moves, this.#jump);
  }

  #sees(seat: number | null): boolean {
    return this.#eyes === ALL || this.#eyes === seat;
  }

  #words(frame: ViewerFrame): string {
    return this.#sees(frame.mover) ? frame.told : frame.public;
  }

  #taker(): number {
    return this.#eyes === ALL ? (this.#scene.frames[this.#step]?.turn ?? 0) : this.#eyes;
  }

  #go(step: number): void {
    if (step !== this.#step) this.#draw(step);
    else this.#transport.show(step, this.#scene.frames.length - 1);
    if (this.#scene.depth) return;
    try {
      this.#context.model.set("step", step);
      this.#context.model.save_changes();
    } catch {
      // Stepping goes on with no kernel; there is just nobody to tell.
    }
  }

  #draw(step: number, fresh = false): void {
    const { frames, seating } = this.#scene;
    const frame = frames[step];
    if (!frame) return;
    this.#step = step;
    const hands = frame.hands.map((cards, seat) => (this.#sees(seat) ? cards : count(cards)));
    this.#board.show({ ...frame, hands }, { ...seating, seat: Math.max(this.#eyes, 0) }, fresh);
    this.#board.status.say(this.#words(frame), frame.next);
    this.#transport.show(step, frames.length - 1);
    this.#moves.show(step);
    this.#chart.show(step);
    enable(this.#take, frame.turn !== null);
    const taker = seating.names[this.#taker()];
    write(this.#take, taker === "You" ? "Play from here" : `Play from here as ${taker}`);
  }
}
