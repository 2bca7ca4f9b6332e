/** One card, filled in from the art that crazy8_widget/drawing/art.py puts before this script. */
import { gettext_noop, type Words } from "../bridge/words";
import { h, icon } from "../ui/dom";

declare const CRAZY8_DECK: {
  suits: Record<string, string>;
  ranks: Record<string, [string, string]>;
  frame: string;
  back: string;
};

// These are the messages by which Python names suits and cards too.
const SUITS: Record<string, string> = {
  C: gettext_noop("clubs"),
  D: gettext_noop("diamonds"),
  H: gettext_noop("hearts"),
  S: gettext_noop("spades"),
};
const OF_SUIT: Record<string, string> = {
  C: gettext_noop("of clubs"),
  D: gettext_noop("of diamonds"),
  H: gettext_noop("of hearts"),
  S: gettext_noop("of spades"),
};
const CARDS: Record<string, string> = {
  2: gettext_noop("2 {of_suit}"),
  3: gettext_noop("3 {of_suit}"),
  4: gettext_noop("4 {of_suit}"),
  5: gettext_noop("5 {of_suit}"),
  6: gettext_noop("6 {of_suit}"),
  7: gettext_noop("7 {of_suit}"),
  8: gettext_noop("8 {of_suit}"),
  9: gettext_noop("9 {of_suit}"),
  10: gettext_noop("10 {of_suit}"),
  J: gettext_noop("jack {of_suit}"),
  Q: gettext_noop("queen {of_suit}"),
  K: gettext_noop("king {of_suit}"),
  A: gettext_noop("ace {of_suit}"),
};

const rankOf = (card: string): string => card.slice(0, -1);
export const suitOf = (card: string): string => card.slice(-1);

/** Return a text with a capital as its first letter. */
export function capital(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** Return a suit's name: `hearts`. */
export function suitName(words: Words, suit: string): string {
  return words.gettext(SUITS[suit] ?? suit);
}

/** Return a card's name as it stands after other words: `king of hearts`. */
export function cardPhrase(words: Words, card: string): string {
  const of_suit = words.gettext(OF_SUIT[suitOf(card)] ?? card);
  return words.gettext(CARDS[rankOf(card)] ?? card, { of_suit });
}

/** Return a card's name as a label: `King of hearts`. */
export function cardName(words: Words, card: string): string {
  return capital(cardPhrase(words, card));
}

/** A card's face, or for no card its back. */
export function face(card?: string): HTMLElement {
  const el = h("span", { class: card ? `face ${suitOf(card)}` : "face", "aria-hidden": true });
  el.innerHTML = `<svg viewBox="-50 -70 100 140">${card ? faceArt(card) : CRAZY8_DECK.back}</svg>`;
  return el;
}

/** The SVG of a card's face: the frame, with its rank's art and its suit's outline filled in. */
function faceArt(card: string): string {
  const { suits, ranks, frame } = CRAZY8_DECK;
  const [half, middle] = ranks[rankOf(card)] ?? ["", ""];
  const withRank = frame.replaceAll("{half}", half).replace("{middle}", middle);
  return withRank.replaceAll("@", suits[suitOf(card)] ?? "");
}

/** A suit's sign. */
export function pip(suit: string): HTMLElement {
  return icon(CRAZY8_DECK.suits[suit] ?? "", `pip ${suit}`);
}
