/** From clicks on cards to one move: a suit to call, more cards of the rank, and "last card". */
import type { Board } from "../board/board";
import { cardName } from "../board/card";
import { shake } from "../board/motion";
import type { Offer, Play } from "../scene";
import { button, h, setAttributes, setClass, setText } from "../ui/dom";
import type { Panel } from "../ui/panel";
import { findPlay, markOffer, nextCards } from "./offer";
import { chooseSuit } from "./suit-chooser";

export class PlayPicker {
  lastCard = button("Last card", () => this.#say(!this.#said), "button last-card");
  /** The question that a card asks when others of its rank could go with it. */
  el: HTMLElement;
  #question = h("p", { "aria-live": "polite" });
  #confirm = button("", () => this.#playChosen(), "button primary");
  #chosen: string[] = [];
  #said = false;
  #offer: Offer | null = null;
  #best?: string;
  #board: Board;
  #panel: Panel;
  #move: (move: string, source?: HTMLElement) => void;

  constructor(board: Board, panel: Panel, move: (move: string, source?: HTMLElement) => void) {
    [this.#board, this.#panel, this.#move] = [board, panel, move];
    const cancel = button("Cancel", () => this.cancel());
    const attributes = { class: "several row", hidden: true };
    this.el = h("div", attributes, this.#question, this.#confirm, cancel);
    this.#say(false);
  }

  /** Where the keyboard waits while cards are being chosen. */
  get focusTarget(): HTMLElement | undefined {
    return this.el.hidden ? undefined : this.#confirm;
  }

  /** Mark the legal moves, and the coach's `best`. A choice half made lasts if it still can. */
  show(offer: Offer | null, best?: string): void {
    [this.#offer, this.#best] = [offer, best];
    if (!offer) this.#say(false);
    setClass(this.lastCard, "best", best && findPlay(offer, best)?.announced === best);
    this.#choose(this.#chosenPlay() ? this.#chosen : []);
  }

  /** Start afresh, as after a deal or an undo. */
  reset(): void {
    this.#chosen = [];
    this.#say(false);
  }

  cancel(): void {
    const first = this.#slot(this.#chosen[0]);
    this.#choose([]);
    first?.focus({ preventScroll: true });
  }

  /** Act on a click on a card of the hand. Python says why one that does not fit is refused. */
  pick(card: string): void {
    const [chosen, plays] = [this.#chosen, this.#offer?.cards[card] ?? []];
    if (chosen.includes(card)) this.#choose(chosen.slice(0, chosen.indexOf(card)));
    else if (chosen.length && nextCards(this.#offer, chosen).includes(card))
      this.#add(chosen, card);
    else if (chosen.length) shake(this.#slot(card)?.firstElementChild);
    else if (nextCards(this.#offer, [card]).length) this.#add([], card);
    else if (plays.length > 1) this.#askSuit(card, plays);
    else if (plays[0]) this.#play(plays[0]);
    else this.#move(card, this.#slot(card));
  }

  #add(chosen: string[], card: string): void {
    this.#choose([...chosen, card]);
    this.#confirm.focus({ preventScroll: true });
  }

  #choose(cards: string[]): void {
    this.#chosen = cards;
    this.el.hidden = !cards.length;
    const top = cardName(cards.at(-1) ?? "").toLowerCase();
    const more = nextCards(this.#offer, cards).length ? "Add another? " : "";
    setText(this.#question, cards.length ? `${more}On top: ${top}` : "");
    setText(this.#confirm, cards.length > 1 ? `Play ${cards.length} cards` : "Play just this");
    markOffer(this.#board, this.#offer, cards, this.#best);
  }

  #askSuit(card: string, plays: Play[]): void {
    this.#choose([]);
    const rest = [...(this.#board.ownHand?.slots.keys() ?? [])].filter((other) => other !== card);
    const best = findPlay(this.#offer, this.#best);
    chooseSuit(this.#panel, plays, rest, best, (play) => this.#play(play));
  }

  #chosenPlay(): Play | undefined {
    const plays = this.#offer?.cards[this.#chosen[0] ?? ""];
    return plays?.find(({ cards }) => `${cards}` === `${this.#chosen}`);
  }

  #playChosen(): void {
    const play = this.#chosenPlay();
    if (play) this.#play(play);
  }

  #play({ move, announced, cards }: Play): void {
    this.#move((this.#said && announced) || move, this.#slot(cards[0]));
    this.#say(false);
    this.cancel();
  }

  #say(said: boolean): void {
    this.#said = said;
    setAttributes(this.lastCard, { "aria-pressed": said });
  }

  #slot(card = ""): HTMLElement | undefined {
    return this.#board.ownHand?.slots.get(card);
  }
}
