/** The quiz: a position, a question, and Python's verdict. */
import { Board } from "./board";
import { cardName } from "./card";
import { type Context, rulesButton } from "./context";
import { button, enable, h, mark, set, write } from "./dom";
import type { QuizScene, Screen } from "./scene";

export class Quiz implements Screen<QuizScene> {
  el: HTMLElement;
  #context: Context;
  #scene: QuizScene;
  #line = -1;
  #picked = new Set<string>();
  #board: Board;
  #answers = h("div", "row answers");
  #standing = h("p", "standing");
  #check = button("", () => this.#context.link.ask("answer", [...this.#picked]), "button primary");
  #next = button("", () => this.#context.link.ask("next"), "button primary");

  constructor(context: Context, scene: QuizScene) {
    this.#context = context;
    this.#scene = scene;
    this.#board = new Board(context.display, { pick: (card) => this.#pick(card) });
    const bar = h(
      "div",
      "bar",
      this.#standing,
      rulesButton(context, () => this.#scene.rules),
    );
    this.el = h("div", "quiz", this.#board.el, this.#answers, bar);
    context.link.onTrouble = (text) => this.#board.status.warn(text);
  }

  show(scene: QuizScene): void {
    const { verdict, index, total, score } = scene;
    if (scene.line !== this.#line) {
      this.#picked.clear();
      this.#board.show(scene.frame, scene.seating, true);
    }
    [this.#scene, this.#line] = [scene, scene.line];
    const done = verdict && index + 1 === total;
    const tip = scene.options ? "" : "Pick every card that fits.";
    const result = done ? ` You scored ${score} of ${total}.` : "";
    if (verdict)
      this.#board.status.say(verdict.right ? "Right." : "Not quite.", verdict.why + result);
    else this.#board.status.say(scene.question, tip);
    mark(this.el, "right", verdict?.right);
    mark(this.el, "marked", verdict);
    write(this.#standing, `Question ${index + 1} of ${total} · Score ${score}`);
    write(this.#next, done ? "Try another quiz" : "Next question");
    this.#answers.replaceChildren(...this.#buttons());
    this.#markCards();
  }

  refocus(): HTMLElement | undefined {
    const { verdict, options } = this.#scene;
    if (verdict) return this.#next;
    return options ? (this.#answers.firstChild as HTMLElement) : this.#board.own?.nearest();
  }

  #buttons(): HTMLElement[] {
    const { options, verdict } = this.#scene;
    if (verdict) return [this.#next];
    const answer = (option: string) =>
      button(option, () => this.#context.link.ask("answer", option));
    return options?.map(answer) ?? [this.#check];
  }

  #pick(card: string): void {
    if (!this.#picked.delete(card)) this.#picked.add(card);
    this.#markCards();
  }

  #markCards(): void {
    const { options, verdict } = this.#scene;
    const picking = !options && !verdict;
    for (const [card, el] of this.#board.own?.slots ?? []) {
      const fits = verdict?.cards.includes(card);
      const picked = verdict?.given.includes(card) ?? this.#picked.has(card);
      const label = cardName(card) + (fits ? ", playable" : "");
      set(el, { "aria-label": label, "aria-pressed": picking ? picked : null });
      set(el, {
        "data-tag": verdict && !options && fits !== picked ? (fits ? "Missed" : "No") : null,
      });
      enable(el, picking);
      mark(el, "playable", verdict ? fits : picked);
      mark(el, "dim", verdict && !fits);
    }
    write(this.#check, this.#picked.size ? "Check" : "Check: none of them");
  }
}
