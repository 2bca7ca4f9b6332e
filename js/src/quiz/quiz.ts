/** The quiz: a position, a question, and Python's verdict. */

import { Board } from "../board/board";
import { cardName } from "../board/card";
import type { Words } from "../bridge/words";
import type { QuizScene, QuizVerdict } from "../scene";
import { button, h, setAttributes, setClass, setEnabled, setMarkup, setText } from "../ui/dom";
import { rulesButton } from "../ui/rules-button";
import { type Context, offers, type Published, type Screen } from "../ui/screen";

/** Return an option of a marked question, showing whether it was chosen and whether it is right. */
function markedOption(
  words: Words,
  html: string,
  index: number,
  verdict: QuizVerdict,
): HTMLElement {
  const isChosen = index === verdict.given_option;
  const isRight = index === verdict.right_option;
  const el = h("span", "option", optionLabel(html));
  if (isRight) el.prepend("✓ ");
  else if (isChosen) el.prepend("✗ ");
  if (isChosen) el.append(" ", words.gettext("(your answer)"));
  setClass(el, "chosen", isChosen);
  setClass(el, "correct", isRight);
  return el;
}

/** Return an element with an option's words, which Python has made into safe HTML. */
function optionLabel(html: string): HTMLElement {
  const el = h("span");
  el.innerHTML = html;
  return el;
}

/** Return whether the quiz's last question has been marked. */
function isFinished({ verdict, index, total }: QuizScene): boolean {
  return verdict !== null && index + 1 === total;
}

/** Return the HTML under the question: how to answer it or, once it is marked, the marking. */
function belowQuestion(words: Words, scene: QuizScene): string {
  const { verdict, score, total } = scene;
  if (!verdict) {
    if (scene.options) return "";
    return scene.own
      ? words.gettext("Pick your answer from the hand.")
      : words.gettext("Pick every card that fits.");
  }
  const sentences = [
    verdict.right ? words.gettext("Right.") : words.gettext("Not quite."),
    verdict.why,
  ];
  if (isFinished(scene))
    sentences.push(words.gettext("You scored {score} of {total}.", { score, total }));
  return sentences.join(" ");
}

/** Return a screen reader's label for a card of a marked question. */
function markedCardLabel(
  words: Words,
  card: string,
  isAnswer: boolean,
  picked: boolean,
  own: boolean,
): string {
  const parts = [cardName(words, card)];
  if (isAnswer)
    parts.push(
      own
        ? words.pgettext("after a card's name", "the answer")
        : words.pgettext("after a card's name", "playable"),
    );
  if (picked) parts.push(words.pgettext("after a card's name", "your answer"));
  return parts.join(", ");
}

/** Return the word on a card of a marked question, or null if it was rightly left alone. */
function cardTag(words: Words, isAnswer: boolean, picked: boolean): string | null {
  if (picked)
    return isAnswer
      ? words.pgettext("tag on a card that was rightly picked", "Yes")
      : words.pgettext("tag on a card that was wrongly picked", "No");
  return isAnswer ? words.pgettext("tag on a card that should have been picked", "Missed") : null;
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
    this.#board = new Board(context.preferences, context.words, {
      pick: (card) => this.#pick(card),
    });
    const bar = h(
      "div",
      "bar",
      this.#standing,
      rulesButton(context, () => this.#scene.rules),
    );
    this.el = h("div", "quiz", this.#board.el, this.#answers, bar);
    context.link.onWarning = (text) => this.#board.status.warn(text);
  }

  show(scene: Published<QuizScene>): void {
    const { words } = this.#context;
    const { verdict, index, total, score } = scene;
    if (scene.epoch !== this.#epoch) {
      this.#picked.clear();
      this.#board.show(scene.frame, scene.seating, true);
    }
    this.#scene = scene;
    this.#epoch = scene.epoch;
    const html = `<div>${scene.question}</div> <div>${belowQuestion(words, scene)}</div>`;
    this.#board.status.say("", "");
    setMarkup(this.#board.status.extra, html);
    setClass(this.el, "right", verdict?.right);
    setClass(this.el, "marked", verdict);
    const places = { number: index + 1, total, score };
    setText(this.#standing, words.gettext("Question {number} of {total} · Score {score}", places));
    setText(
      this.#next,
      isFinished(scene) ? words.gettext("Try another quiz") : words.gettext("Next question"),
    );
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

  /** Return what stands under the table: the options or Check, or the marked options and Next. */
  #buttons(): HTMLElement[] {
    const { options, verdict } = this.#scene;
    if (verdict) {
      const marked = (options ?? []).map((html, index) =>
        markedOption(this.#context.words, html, index, verdict),
      );
      return [...marked, this.#next];
    }
    if (!options) return [this.#check];
    return options.map((html, index) =>
      button(optionLabel(html), () => this.#context.link.ask({ action: "answer", answer: index })),
    );
  }

  /** Add a card to the answer, or take it out again. */
  #pick(card: string): void {
    if (this.#picked.has(card)) this.#picked.delete(card);
    else this.#picked.add(card);
    this.#markCards();
  }

  /** Bring each card of the hand, and the Check button, up to date. */
  #markCards(): void {
    const { words } = this.#context;
    const { verdict } = this.#scene;
    for (const [card, el] of this.#board.ownHand?.slots ?? []) {
      if (verdict) this.#showMarkedCard(card, el, verdict);
      else this.#showOpenCard(card, el);
    }
    setText(
      this.#check,
      this.#picked.size ? words.pgettext("button", "Check") : words.gettext("Check: none of them"),
    );
  }

  /** Show a card while the question is open. It is raised if it has been picked. */
  #showOpenCard(card: string, el: Element): void {
    const canPick = !this.#scene.options && offers(this.#scene, "answer");
    const picked = this.#picked.has(card);
    setAttributes(el, {
      "aria-label": cardName(this.#context.words, card),
      "aria-pressed": canPick ? picked : null,
      "data-tag": null,
    });
    setEnabled(el, canPick);
    setClass(el, "playable", picked);
    setClass(el, "dim", false);
  }

  /** Show a card once the question is marked. It is raised if it belongs to the answer. */
  #showMarkedCard(card: string, el: Element, verdict: QuizVerdict): void {
    const { options, own } = this.#scene;
    const isAnswer = verdict.right_cards.includes(card);
    const picked = verdict.given_cards.includes(card);
    const isAboutCards = !(own && options);
    setAttributes(el, {
      "aria-label": markedCardLabel(this.#context.words, card, isAnswer, picked, own),
      "aria-pressed": null,
      "data-tag": options ? null : cardTag(this.#context.words, isAnswer, picked),
    });
    setEnabled(el, false);
    setClass(el, "playable", isAnswer);
    setClass(el, "dim", isAboutCards && !isAnswer);
  }
}
