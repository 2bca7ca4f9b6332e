/** The row of buttons under the table. */
import type { Words } from "../bridge/words";
import type { Request, TableScene } from "../scene";
import { button, h, setEnabled, setText } from "../ui/dom";
import { rulesButton } from "../ui/rules-button";
import { type Context, offers, type Published } from "../ui/screen";

/** What the table does for the buttons that take more than one request. */
export interface ButtonHandlers {
  back(): void;
  hint(): void;
  newDeal(): void;
  settings(): void;
  rules(): string[];
}

export class TableButtons {
  el: HTMLElement;
  #back: HTMLElement;
  #undo: HTMLElement;
  #hint: HTMLElement;
  #retry: HTMLElement;
  #reset: HTMLElement;
  #deal: HTMLElement;
  #games: HTMLElement;
  #settings: HTMLElement;
  #words: Words;

  constructor(context: Context, handlers: ButtonHandlers) {
    const { link, words } = context;
    this.#words = words;
    const asking = (label: string, request: Request) => button(label, () => link.ask(request));
    this.#back = button(words.pgettext("button", "Back"), handlers.back);
    this.#undo = asking(words.pgettext("button", "Undo"), { action: "undo" });
    this.#hint = button(words.pgettext("button", "Hint"), handlers.hint);
    this.#retry = asking(words.pgettext("button", "Retry"), { action: "retry" });
    this.#reset = asking(words.pgettext("button", "Reset"), { action: "reset" });
    this.#deal = button(words.gettext("New deal"), handlers.newDeal);
    this.#games = asking(words.gettext("My games"), { action: "history" });
    this.#settings = button(words.gettext("Settings"), handlers.settings);
    this.el = h("div", "row", this.#back, this.#undo, this.#hint, this.#retry, this.#reset);
    this.el.append(this.#deal, rulesButton(context, handlers.rules), this.#games, this.#settings);
  }

  /** Show the buttons that this table has. It is `idle` once every move has been shown. */
  show(scene: Published<TableScene>, idle: boolean): void {
    const words = this.#words;
    this.#back.hidden = !offers(scene, "back");
    // Practice, the task that has no Undo, may have been opened from My games.
    setText(
      this.#back,
      scene.task && scene.undoes
        ? words.gettext("Back to the game")
        : words.pgettext("button", "Back"),
    );
    this.#undo.hidden = !scene.undoes;
    setEnabled(this.#undo, offers(scene, "undo"));
    this.#hint.hidden = !scene.hints;
    setEnabled(this.#hint, offers(scene, "hint") && idle);
    // The ending has a Retry of its own.
    this.#retry.hidden = !offers(scene, "retry") || scene.ending !== null;
    this.#reset.hidden = !offers(scene, "reset");
    this.#deal.hidden = !offers(scene, "deal");
    this.#games.hidden = !offers(scene, "history");
    setText(
      this.#settings,
      scene.waiting
        ? words.gettext("Settings: changes wait for a deal")
        : words.gettext("Settings"),
    );
  }
}
