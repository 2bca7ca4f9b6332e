/** The question that a wild card asks. */
import { pip, SUITS, suitOf } from "./card";
import { button, h, mark } from "./dom";
import type { Panel } from "./panel";

/** Offer `moves`, one for each suit, beside how many of that suit the `rest` of the hand has. */
export function chooseSuit(
  panel: Panel,
  moves: string[],
  rest: string[],
  best: string | undefined,
  play: (move: string) => void,
): void {
  const buttons = moves.map((move) => {
    const suit = suitOf(move);
    const held = rest.filter((card) => suitOf(card) === suit).length;
    const choose = () => {
      panel.close();
      play(move);
    };
    const label = `${SUITS[suit]}, you hold ${held}`;
    const el = button(pip(suit), choose, { class: "suit", "aria-label": label });
    el.append(h("b", "", SUITS[suit] ?? ""), h("span", "", `you hold ${held}`));
    mark(el, "best", move === best);
    return el;
  });
  panel.open("suits", "Call a suit", buttons, "Cancel");
}
