/** The saved games that a fresh table offers. */
import type { SavedGame } from "../scene";
import { button, h } from "../ui/dom";
import type { Context } from "../ui/screen";

export class ResumeOffer {
  el = h("div", "row resume");
  #shown = "";
  #context: Context;

  constructor(context: Context) {
    this.#context = context;
  }

  /** A button for the likeliest game, unless one has been `resumed`; and one that lists them all. */
  show(saved: SavedGame[], resumed: boolean): void {
    const key = JSON.stringify([saved, resumed]);
    if (key === this.#shown) return;
    this.#shown = key;
    const [likeliest] = saved;
    this.el.hidden = !likeliest;
    this.el.replaceChildren();
    if (likeliest && !resumed) {
      const label = this.#context.words.gettext("Resume: {game}", { game: likeliest.title });
      this.el.append(this.#button(likeliest, label, "button primary"));
    }
    if (saved.length > 1 || resumed)
      this.el.append(button(this.#context.words.gettext("Other games"), () => this.#list(saved)));
  }

  #list(saved: SavedGame[]): void {
    const buttons = saved.map((game) => this.#button(game, game.title, "button"));
    this.#context.panel.open("saved", this.#context.words.gettext("Saved games"), buttons);
  }

  #button({ file }: SavedGame, label: string, style: string): HTMLElement {
    const resume = () => {
      this.#context.panel.close();
      this.#context.link.ask({ action: "resume", file });
    };
    return button(label, resume, style);
  }
}
