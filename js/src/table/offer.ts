/** Marking what the player may do, and what the coach would do. */

import type { Board } from "../board/board";
import { cardName } from "../board/card";
import type { Words } from "../bridge/words";
import type { HintBox, Offer, Play } from "../scene";
import { h, setAttributes, setClass } from "../ui/dom";

/** The play that a hint names, with or without its "last card". */
export function findPlay(offer: Offer | null, move?: string): Play | undefined {
  const plays = Object.values(offer?.cards ?? {}).flat();
  return plays.find((play) => play.move === move || play.announced === move);
}

/** The cards that can be played next: first, or on top of those `chosen`. */
export function nextCards(offer: Offer | null, chosen: string[]): string[] {
  const [first] = chosen;
  if (!first) return Object.keys(offer?.cards ?? {});
  const next = new Set<string>();
  for (const { cards } of offer?.cards[first] ?? []) {
    const card = cards[chosen.length];
    if (card && startsWith(cards, chosen)) next.add(card);
  }
  return [...next];
}

function startsWith(cards: string[], start: string[]): boolean {
  return start.every((card, index) => card === cards[index]);
}

/** Raise the playable cards, and mark the `best` move. Tab stops at those; arrows reach the rest. */
export function markOffer(
  words: Words,
  board: Board,
  offer: Offer | null,
  chosen: string[],
  best = "",
): void {
  const next = nextCards(offer, chosen);
  const nothingFits = next.length === 0 && chosen.length === 0;
  const bestCards = findPlay(offer, best)?.cards ?? [];
  const bestNext = startsWith(bestCards, chosen) ? bestCards[chosen.length] : undefined;
  const slots = [...(board.ownHand?.slots ?? [])];
  for (const [index, [card, el]] of slots.entries()) {
    if (el.tagName !== "BUTTON") continue;
    const playable = next.includes(card);
    const place = chosen.includes(card) ? chosen.indexOf(card) + 1 : null;
    const isTabStop = playable || (nothingFits && index === 0);
    const label = cardLabel(words, card, el.matches(".c8-wild"), playable, place !== null);
    setAttributes(el, { "aria-label": label, tabindex: isTabStop ? 0 : -1, "data-place": place });
    setClass(el, "playable", playable);
    setClass(el, "dim", offer && !playable && place === null);
    setClass(el, "best", card === bestNext);
  }
  const { stock } = board.middle;
  setClass(stock, "may", offer?.may_draw);
  setClass(stock, "must", offer?.may_draw && nothingFits && !offer.may_pass);
  setClass(stock, "best", best === "draw");
}

/** What a screen reader says of a card in the hand: `8 of spades, wild, playable`. */
function cardLabel(
  words: Words,
  card: string,
  wild: boolean,
  playable: boolean,
  chosen: boolean,
): string {
  const facts = [cardName(words, card)];
  if (wild) facts.push(words.pgettext("after a card's name", "wild"));
  if (playable) facts.push(words.pgettext("after a card's name", "playable"));
  if (chosen) facts.push(words.pgettext("after a card's name", "chosen"));
  return facts.join(", ");
}

/** Each choice with its figure, best first. */
export function chances(hint: HintBox): Node[] {
  const items = hint.chances.map(({ move, figure }) => h("li", "", move, " ", h("b", "", figure)));
  return [h("p", "heading", hint.title), h("ul", "", ...items)];
}
