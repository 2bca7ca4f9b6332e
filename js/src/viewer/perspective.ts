/** The Show menu: all hands, or only what one seat saw. */

import { isChord } from "../bridge/keys";
import type { Words } from "../bridge/words";
import type { ViewerScene } from "../scene";
import { h } from "../ui/dom";
import { menu } from "../ui/menu";
import type { Model } from "../ui/screen";
import { setTrait } from "./traits";

const ALL_HANDS = -1;

/** Return whether a key would change a closed menu's choice, without showing its list. */
function changesClosedMenu(event: KeyboardEvent): boolean {
  if (isChord(event)) return false;
  const isCharacter = [...event.key].length === 1 && event.key !== " ";
  return isCharacter || event.key === "PageUp" || event.key === "PageDown";
}

export class Perspective {
  el = h("div", "show");
  /** The seat whose view is shown, or null for all hands. */
  seat: number | null = null;
  #faceUp: number[] = [];
  #model: Model;
  #onChoice: () => void;
  #words: Words;

  constructor(model: Model, words: Words, onChoice: () => void) {
    this.#words = words;
    this.#model = model;
    this.#onChoice = onChoice;
    // A stray key must not show another hand. The viewer takes the arrows, Home and End itself.
    for (const type of ["keydown", "keypress"] as const)
      this.el.addEventListener(type, (event) => {
        if (changesClosedMenu(event)) event.preventDefault();
      });
  }

  /** Take up the last choice for a new game. If it lacks that seat, hands still stay hidden. */
  open({ viewer, perspective, face_up, seating: { names, you } }: ViewerScene): void {
    const chosen = this.#model.get("_perspectives")?.[viewer] ?? perspective ?? ALL_HANDS;
    const value = chosen < names.length ? chosen : 0;
    this.seat = value === ALL_HANDS ? null : value;
    this.#faceUp = face_up;
    const words = this.#words;
    const options = [{ value: ALL_HANDS, label: words.gettext("All hands") }];
    for (const [seat, name] of names.entries())
      options.push({
        value: seat,
        label:
          seat === you ? words.gettext("What you saw") : words.gettext("What {name} saw", { name }),
      });
    const choices = {
      name: "perspective",
      label: words.pgettext("the menu of whose cards to show", "Show"),
      value,
      options,
    };
    this.el.replaceChildren(menu(choices, (seat) => this.#choose(viewer, seat)));
  }

  /** Whether the view is that of one seat, and not of all hands. */
  get isOneSeat(): boolean {
    return this.seat !== null;
  }

  /** Return whether this view shows a seat's cards. */
  shows(seat: number): boolean {
    return this.seat === null || this.seat === seat || this.#faceUp.includes(seat);
  }

  /** Switch to a seat or to all hands, and note the choice where a reload will find it. */
  #choose(viewer: number, value: number): void {
    this.seat = value === ALL_HANDS ? null : value;
    const perspectives = { ...this.#model.get("_perspectives"), [viewer]: value };
    setTrait(this.#model, "_perspectives", perspectives);
    this.#onChoice();
  }
}
