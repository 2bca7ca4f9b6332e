/** The question that a wild card asks. */

import { capital, pip, suitName, suitOf } from "../board/card";
import type { Words } from "../bridge/words";
import type { Play } from "../scene";
import { button, h, setClass } from "../ui/dom";
import type { Panel } from "../ui/panel";

/** Offer `plays`, one for each suit, beside how many of that suit the `rest` of the hand has. */
export function chooseSuit(
  words: Words,
  panel: Panel,
  plays: Play[],
  rest: string[],
  best: Play | undefined,
  make: (play: Play) => void,
): void {
  const buttons = plays.map((play) => {
    const suit = play.suit ?? "";
    const held = rest.filter((card) => suitOf(card) === suit).length;
    const choose = () => {
      panel.close();
      make(play);
    };
    const name = capital(suitName(words, suit));
    // Translators: under a suit's name, on a small button: how many cards of it the player has.
    const holding = words.ngettext("you hold {count}", "you hold {count}", held);
    const label = `${name}, ${holding}`;
    const el = button(pip(suit), choose, { class: "suit", "aria-label": label });
    el.append(h("b", "", name), h("span", "", holding));
    setClass(el, "best", play === best);
    return el;
  });
  panel.open("suits", words.gettext("Call a suit"), buttons, words.gettext("Cancel"));
}
