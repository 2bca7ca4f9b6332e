/** Marking what the player may do, and what the coach would do. */
import type { Board } from "./board";
import { cardName } from "./card";
import { h, mark, set } from "./dom";
import type { Hint, Offer } from "./scene";

/** Raise the playable cards. Tab stops at those; the arrow keys reach the rest. */
export function markOffer(board: Board, offer: Offer | null, best = ""): void {
  const none = !Object.keys(offer?.cards ?? {}).length;
  [...(board.own?.slots ?? [])].forEach(([card, el], at) => {
    const playable = offer?.cards[card];
    const label = cardName(card) + (playable ? ", playable" : "");
    set(el, { "aria-label": label, tabindex: playable || (none && !at) ? 0 : -1 });
    mark(el, "playable", playable);
    mark(el, "dim", offer && !playable);
    mark(el, "best", playable?.includes(best));
  });
  const { stock } = board.middle;
  mark(stock, "may", offer?.draw);
  mark(stock, "must", offer?.draw && none && !offer.pass);
  mark(stock, "best", best === "draw");
}

/** Each choice's chance to win, best first. */
export function chances(hint: Hint): Node[] {
  const items = hint.chances.map(([move, chance]) =>
    h("li", "", move, " ", h("b", "", `${chance}%`)),
  );
  return [h("p", "heading", hint.title), h("ul", "", ...items)];
}
