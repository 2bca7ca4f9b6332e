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
    if (this.#shown === JSON.stringify([saved, resumed])) return;
    this.#shown = JSON.stringify([saved, resumed]);
    const list = () => {
      const buttons = saved.map((game) => this.#button(game, game.title, "button"));
      this.#context.panel.open("saved", "Saved games", buttons);
    };
    const [latest, older] = saved;
    this.el.hidden = !latest;
    this.el.replaceChildren(
      latest && !resumed ? this.#button(latest, `Resume: ${latest.title}`, "button primary") : "",
      older || resumed ? button("Other games", list) : "",
    );
  }

  #button({ file }: SavedGame, label: string, style: string): HTMLElement {
    const resume = () => {
      this.#context.panel.close();
      this.#context.link.ask({ action: "resume", file });
    };
    return button(label, resume, style);
  }
}
