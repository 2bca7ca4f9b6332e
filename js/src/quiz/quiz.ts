/** The quiz: a position, a question, and Python's verdict. */
import { Board } from "../board/board";
import { cardName } from "../board/card";
import type { QuizScene, Verdict } from "../scene";
import { button, h, setAttributes, setClass, setEnabled, setMarkup, setText } from "../ui/dom";
import { rulesButton } from "../ui/rules-button";
import { type Context, offers, type Published, type Screen } from "../ui/screen";

/** An option once the question is marked. It tells the learner's choice, and the right one. */
function marked(option: string, { given, option: right }: Verdict): HTMLElement {
  const chosen = given.includes(option);
  const sign = option === right ? "✓ " : chosen ? "✗ " : "";
  const el = h("span", "option", sign, option, chosen ? " (your answer)" : "");
  setClass(el, "chosen", chosen);
  setClass(el, "correct", option === right);
  return el;
}

export class Quiz implements Screen<QuizScene> {
  el: HTMLElement;
  #context: Context;
  #scene: Published<QuizScene>;
  #epoch = -1;
  #picked = new Set<string>();
  #board: Board;
  #answers = h("div", "row answers");
  #standing = h("p", "standing");
  #check = button(
    "",
    () => this.#context.link.ask({ action: "answer", answer: [...this.#picked] }),
    "button primary",
  );
  #next = button("", () => this.#context.link.ask({ action: "next" }), "button primary");

  constructor(context: Context, scene: Published<QuizScene>) {
    this.#context = context;
    this.#scene = scene;
    this.#board = new Board(context.preferences, { pick: (card) => this.#pick(card) });
    const bar = h(
      "div",
      "bar",
      this.#standing,
      rulesButton(context.panel, () => this.#scene.rules),
    );
    this.el = h("div", "quiz", this.#board.el, this.#answers, bar);
    context.link.onWarning = (text) => this.#board.status.warn(text);
  }

  show(scene: Published<QuizScene>): void {
    const { verdict, index, total, score } = scene;
    if (scene.epoch !== this.#epoch) {
      this.#picked.clear();
      this.#board.show(scene.frame, scene.seating, true);
    }
    [this.#scene, this.#epoch] = [scene, scene.epoch];
    const done = verdict && index + 1 === total;
    const how = scene.own ? "Pick your answer from the hand." : "Pick every card that fits.";
    const result = done ? ` You scored ${score} of ${total}.` : "";
    const marking = verdict && `${verdict.right ? "Right." : "Not quite."} ${verdict.why}${result}`;
    const below = marking ?? (scene.options ? "" : how);
    this.#board.status.say("", "");
    setMarkup(this.#board.status.extra, `<div>${scene.question}</div> <div>${below}</div>`);
    setClass(this.el, "right", verdict?.right);
    setClass(this.el, "marked", verdict);
    setText(this.#standing, `Question ${index + 1} of ${total} · Score ${score}`);
    setText(this.#next, done ? "Try another quiz" : "Next question");
    this.#answers.replaceChildren(...this.#buttons());
    this.#markCards();
  }

  focusTarget(): HTMLElement | undefined {
    const { options } = this.#scene;
    if (offers(this.#scene, "next")) return this.#next;
    return options
      ? (this.#answers.firstChild as HTMLElement)
      : this.#board.ownHand?.nearestPlayable();
  }

  #buttons(): HTMLElement[] {
    const { options, verdict } = this.#scene;
    if (verdict) return [...(options ?? []).map((each) => marked(each, verdict)), this.#next];
    const answer = (option: string) =>
      button(option, () => this.#context.link.ask({ action: "answer", answer: option }));
    return options?.map(answer) ?? [this.#check];
  }

  #pick(card: string): void {
    if (!this.#picked.delete(card)) this.#picked.add(card);
    this.#markCards();
  }

  #markCards(): void {
    const { options, verdict, own } = this.#scene;
    const picking = !options && offers(this.#scene, "answer");
    for (const [card, el] of this.#board.ownHand?.slots ?? []) {
      const fits = verdict?.cards.includes(card);
      const picked = verdict?.given.includes(card) ?? this.#picked.has(card);
      const chosen = verdict && picked ? ", your answer" : "";
      const label = cardName(card) + (fits ? `, ${own ? "the answer" : "playable"}` : "") + chosen;
      const tag = picked ? (fits ? "Yes" : "No") : fits ? "Missed" : null;
      setAttributes(el, { "aria-label": label, "aria-pressed": picking ? picked : null });
      setAttributes(el, { "data-tag": verdict && !options ? tag : null });
      setEnabled(el, picking);
      setClass(el, "playable", verdict ? fits : picked);
      setClass(el, "dim", verdict && !fits && !(own && options));
    }
    setText(this.#check, this.#picked.size ? "Check" : "Check: none of them");
  }
}
