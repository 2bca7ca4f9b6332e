/** From clicks on cards to one move: a suit to call, more cards of the rank, and "last card". */

import type { Board } from "../board/board";
import { cardPhrase } from "../board/card";
import { shake } from "../board/motion";
import type { Words } from "../bridge/words";
import type { Offer, Play } from "../scene";
import { button, h, setAttributes, setClass, setText } from "../ui/dom";
import type { Panel } from "../ui/panel";
import { findPlay, markOffer, nextCards } from "./offer";
import { chooseSuit } from "./suit-chooser";

export class PlayPicker {
  lastCard: HTMLElement;
  /** The question that a card asks when others of its rank could go with it. */
  el: HTMLElement;
  #question = h("p", { "aria-live": "polite" });
  #confirm = button("", () => this.#playChosen(), "button primary");
  #chosen: string[] = [];
  #saysLastCard = false;
  #offer: Offer | null = null;
  #best?: string;
  #board: Board;
  #panel: Panel;
  #move: (move: string, source?: HTMLElement) => void;
  #words: Words;

  constructor(
    words: Words,
    board: Board,
    panel: Panel,
    move: (move: string, source?: HTMLElement) => void,
  ) {
    this.#words = words;
    this.lastCard = button(
      words.pgettext("button", "Last card"),
      () => this.#setLastCard(!this.#saysLastCard),
      "button last-card",
    );
    this.#board = board;
    this.#panel = panel;
    this.#move = move;
    const cancel = button(words.gettext("Cancel"), () => this.cancel());
    const attributes = { class: "several row", hidden: true };
    this.el = h("div", attributes, this.#question, this.#confirm, cancel);
    this.#setLastCard(false);
  }

  /** Where the keyboard waits while cards are being chosen. */
  get focusTarget(): HTMLElement | undefined {
    return this.el.hidden ? undefined : this.#confirm;
  }

  /** Mark the legal moves, and the coach's `best`. A choice half made lasts if it still can. */
  show(offer: Offer | null, best?: string): void {
    this.#offer = offer;
    this.#best = best;
    if (!offer) this.#setLastCard(false);
    const bestSaysLastCard = best !== undefined && findPlay(offer, best)?.announced === best;
    setClass(this.lastCard, "best", bestSaysLastCard);
    this.#choose(this.#chosenPlay() ? this.#chosen : []);
  }

  /** Start afresh, as after a deal or an undo. */
  reset(): void {
    this.#chosen = [];
    this.#setLastCard(false);
  }

  /** Put the chosen cards back, and return the keyboard to the first of them. */
  cancel(): void {
    const first = this.#slot(this.#chosen[0]);
    this.#choose([]);
    first?.focus({ preventScroll: true });
  }

  /** Act on a click on a card of the hand. Python says why one that does not fit is refused. */
  pick(card: string): void {
    if (this.#chosen.length > 0) this.#pickAnother(card);
    else this.#pickFirst(card);
  }

  /** Play a card, unless there is first a suit to call or more of its rank to choose from. */
  #pickFirst(card: string): void {
    const plays = this.#offer?.cards[card] ?? [];
    const [onlyPlay] = plays;
    if (nextCards(this.#offer, [card]).length > 0) this.#add(card);
    else if (plays.length > 1) this.#askSuit(card, plays);
    else if (onlyPlay) this.#play(onlyPlay);
    else this.#move(card, this.#slot(card));
  }

  /** Add a card to those chosen. A click on a chosen one puts it back, with any chosen after it. */
  #pickAnother(card: string): void {
    const chosen = this.#chosen;
    if (chosen.includes(card)) this.#choose(chosen.slice(0, chosen.indexOf(card)));
    else if (nextCards(this.#offer, chosen).includes(card)) this.#add(card);
    else shake(this.#slot(card)?.firstElementChild);
  }

  #add(card: string): void {
    this.#choose([...this.#chosen, card]);
    this.#confirm.focus({ preventScroll: true });
  }

  /** Make these the chosen cards, and show the question that goes with them. */
  #choose(cards: string[]): void {
    this.#chosen = cards;
    this.el.hidden = cards.length === 0;
    setText(this.#question, this.#questionText());
    const playAll = this.#words.ngettext("Play {count} card", "Play {count} cards", cards.length);
    setText(this.#confirm, cards.length > 1 ? playAll : this.#words.gettext("Play just this"));
    markOffer(this.#words, this.#board, this.#offer, cards, this.#best);
  }

  #questionText(): string {
    const last = this.#chosen.at(-1);
    if (!last) return "";
    const card = cardPhrase(this.#words, last);
    const canAddMore = nextCards(this.#offer, this.#chosen).length > 0;
    // Translators: several cards of one rank are being chosen, and {card} would end on top.
    if (canAddMore) return this.#words.gettext("Add another? On top: {card}", { card });
    return this.#words.gettext("On top: {card}", { card });
  }

  /** Ask which suit a wild card calls. `plays` has one play for each. */
  #askSuit(card: string, plays: Play[]): void {
    this.#choose([]);
    const rest = [...(this.#board.ownHand?.slots.keys() ?? [])].filter((other) => other !== card);
    const best = findPlay(this.#offer, this.#best);
    chooseSuit(this.#words, this.#panel, plays, rest, best, (play) => this.#play(play));
  }

  /** The legal play of exactly the chosen cards, in their order, if there is one. */
  #chosenPlay(): Play | undefined {
    const plays = this.#offer?.cards[this.#chosen[0] ?? ""];
    return plays?.find(({ cards }) => cards.join() === this.#chosen.join());
  }

  #playChosen(): void {
    const play = this.#chosenPlay();
    if (play) this.#play(play);
  }

  /** Make a play, with "last card" if that button is pressed and the play leaves one card. */
  #play({ move, announced, cards }: Play): void {
    const said = this.#saysLastCard ? announced : null;
    this.#move(said ?? move, this.#slot(cards[0]));
    this.#setLastCard(false);
    this.cancel();
  }

  #setLastCard(said: boolean): void {
    this.#saysLastCard = said;
    setAttributes(this.lastCard, { "aria-pressed": said });
  }

  #slot(card = ""): HTMLElement | undefined {
    return this.#board.ownHand?.slots.get(card);
  }
}
