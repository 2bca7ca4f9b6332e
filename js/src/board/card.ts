/** One card, filled in from the art that crazy8_widget/drawing/art.py puts before this script. */
import { h, icon } from "../ui/dom";

declare const CRAZY8_DECK: {
  suits: Record<string, string>;
  ranks: Record<string, [string, string]>;
  frame: string;
  back: string;
};

export const SUITS: Record<string, string> = {
  C: "Clubs",
  D: "Diamonds",
  H: "Hearts",
  S: "Spades",
};
const COURTS: Record<string, string> = { J: "Jack", Q: "Queen", K: "King", A: "Ace" };

const rankOf = (card: string): string => card.slice(0, -1);
export const suitOf = (card: string): string => card.slice(-1);

/** `King of hearts`. */
export function cardName(card: string): string {
  const rank = rankOf(card);
  return `${COURTS[rank] ?? rank} of ${SUITS[suitOf(card)]?.toLowerCase()}`;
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
