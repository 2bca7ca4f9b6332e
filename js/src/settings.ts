/** The settings panel. Python lists the game's menus and checks each choice. */
import type { Context } from "./context";
import { button, focused, h, write } from "./dom";
import { menu } from "./menu";
import type { TableScene } from "./scene";

export class Settings {
  #game = h("div", "menus");
  #python = h("code");
  #refusal = h("p", "notice");
  #shown = "";
  #scene?: TableScene;
  #asked: Promise<unknown> = Promise.resolve();
  #context: Context;

  constructor(context: Context) {
    this.#context = context;
  }

  /** Open the panel. `redraw` follows a display setting; `deal` starts a game at once. */
  open(scene: TableScene, redraw: () => void, deal: () => void): void {
    const { display, panel } = this.#context;
    const menus = display.fields().map((field) =>
      menu(field, (value) => {
        display.choose(field.name, value);
        redraw();
      }),
    );
    const heading = h("p", "heading", "From the next deal");
    const now = button("Deal with these now", deal);
    const game = scene.lesson ? [] : [heading, this.#game, this.#refusal, this.#python, now];
    write(this.#refusal, "");
    this.show(scene);
    const rest = [h("p", "heading", "Display"), h("div", "menus", ...menus)];
    panel.open("settings", "Settings", [...game, ...rest]);
  }

  /** Bring the menus into line with what Python holds. */
  show(scene: TableScene): void {
    this.#scene = scene;
    const { fields, python } = scene.settings;
    if (this.#shown === JSON.stringify(fields)) return;
    this.#shown = JSON.stringify(fields);
    const active = (focused(this.#game) as HTMLSelectElement | null)?.name;
    const menus = fields.map((field) => menu(field, (value) => this.#choose(field.name, value)));
    this.#game.replaceChildren(...menus);
    write(this.#python, python);
    this.#game.querySelector<HTMLElement>(`[name="${active}"]`)?.focus();
  }

  #choose(name: string, value: unknown): void {
    // One at a time, since each change makes the revision that the next must carry.
    this.#asked = this.#asked.then(async () => {
      const { refused, stale } = await this.#context.link.ask("setting", [name, value]);
      write(this.#refusal, refused ?? "");
      if (refused || stale) this.#shown = "";
      if (this.#scene) this.show(this.#scene);
    });
  }
}
