/** The entry point. All state lives in one call of `render`, so views never share any. */

import { keepFocus } from "./bridge/focus";
import { Kernel } from "./bridge/kernel";
import { Link } from "./bridge/link";
import { mount } from "./bridge/mount";
import type { Scenes } from "./bridge/scenes";
import { Words } from "./bridge/words";
import { History } from "./history/history";
import { Quiz } from "./quiz/quiz";
import type { Scene } from "./scene";
import { Table } from "./table/table";
import { h, setText } from "./ui/dom";
import { Panel } from "./ui/panel";
import { Preferences } from "./ui/preferences";
import type { Context, Model, Published, Screen } from "./ui/screen";
import { Viewer } from "./viewer/viewer";

/** Make the screen that draws this kind of scene. */
function screenFor(scene: Published<Scene>, context: Context): Screen<Scene> {
  switch (scene.kind) {
    case "table":
      return new Table(context, scene);
    case "history":
      return new History(context);
    case "viewer":
      return new Viewer(context, scene);
    case "quiz":
      return new Quiz(context, scene);
  }
}

/** Keeps the right screen in the root, and hands it each scene. */
class ScreenSwitcher {
  #shared: Omit<Context, "closed">;
  #screen?: Screen<Scene>;
  #screenNumber?: number;
  #language?: string;
  #screenClosing = new AbortController();
  /** Says, over any screen, that the kernel has gone. */
  #lost = h("p", { class: "lost", role: "alert" });

  constructor(
    root: HTMLElement,
    model: Model,
    scenes: Scenes<Published<Scene>>,
    kernel: Kernel,
    closed: AbortSignal,
  ) {
    root.className = "crazy8";
    const link = new Link(model, scenes, kernel, closed, (text) => setText(this.#lost, text));
    const words = new Words(model);
    const panel = new Panel(root, words, closed);
    this.#shared = { root, model, link, panel, words, preferences: new Preferences(root, closed) };
    closed.addEventListener("abort", () => this.#screenClosing.abort());
  }

  /** Draw a scene. For another screen or another language, nothing of the last one is kept. */
  show(scene: Published<Scene>): void {
    const { root, panel, words } = this.#shared;
    const isNewLanguage = words.catalogue.language !== this.#language;
    const wasChosenHere = isNewLanguage && panel.kind === "settings";
    if (isNewLanguage) this.#takeLanguage();
    const change = () => {
      if (isNewLanguage || scene.screen !== this.#screenNumber) this.#replaceScreen(scene);
      this.#screen?.show(scene);
    };
    keepFocus(root, change, () => this.#screen?.focusTarget());
    if (wasChosenHere) this.#screen?.showLanguageMenu?.();
  }

  /** Mark the root with the widget's language, and give the style sheet the words that it shows. */
  #takeLanguage(): void {
    const { root, words } = this.#shared;
    this.#language = words.catalogue.language;
    root.lang = this.#language.replace("_", "-");
    // Translators: a small tag on the stock, when the player may draw from it.
    const draw = words.pgettext("tag", "Draw");
    // Translators: a small tag on the card, the suit or the stock that a hint advises.
    const best = words.pgettext("tag", "Best");
    root.style.setProperty("--draw-tag", JSON.stringify(draw));
    root.style.setProperty("--best-tag", JSON.stringify(best));
  }

  #replaceScreen(scene: Published<Scene>): void {
    this.#screenClosing.abort();
    this.#screenClosing = new AbortController();
    this.#shared.panel.close();
    this.#screenNumber = scene.screen;
    this.#screen = screenFor(scene, { ...this.#shared, closed: this.#screenClosing.signal });
    this.#shared.root.replaceChildren(this.#lost, this.#screen.el);
  }
}

/** Show one view of the widget in `el`. Returns the function that takes it down. */
function render({ model, el }: { model: Model; el: HTMLElement }): () => void {
  el.classList.add("c8-host");
  return mount<Published<Scene>>(model, el, (root, scenes, closed) => {
    const kernel = new Kernel(model, el, closed);
    return new ScreenSwitcher(root, model, scenes, kernel, closed);
  });
}

export default { render };
