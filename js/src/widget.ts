/** The entry point. All state lives in one call of `render`, so views never share any. */

import { keepFocus } from "./bridge/focus";
import { Kernel } from "./bridge/kernel";
import { Link } from "./bridge/link";
import { mount } from "./bridge/mount";
import { History } from "./history/history";
import { Quiz } from "./quiz/quiz";
import type { Scene } from "./scene";
import { Table } from "./table/table";
import { h, setText } from "./ui/dom";
import { Panel } from "./ui/panel";
import { Preferences } from "./ui/preferences";
import { type Context, type Model, offers, type Published, type Screen } from "./ui/screen";
import { Viewer } from "./viewer/viewer";

function screenFor(scene: Published<Scene>, context: Context): Screen<Scene> {
  if (scene.kind === "table") return new Table(context, scene);
  if (scene.kind === "history") return new History(context);
  return scene.kind === "viewer" ? new Viewer(context, scene) : new Quiz(context, scene);
}

/** Keeps the right kind of screen in the root, and hands it each scene. */
class ScreenSwitcher {
  #shared: Omit<Context, "closed">;
  #screen?: Screen<Scene>;
  #screenKey = "";
  #screenClosing = new AbortController();
  /** Says, over any screen, that the kernel has gone. */
  #lost = h("p", { class: "lost", role: "alert" });

  constructor(root: HTMLElement, model: Model, kernel: Kernel, closed: AbortSignal) {
    root.className = "crazy8";
    const link = new Link(model, kernel, closed, (text) => setText(this.#lost, text));
    const panel = new Panel(root, closed);
    this.#shared = { root, model, link, panel, preferences: new Preferences(root, closed) };
    closed.addEventListener("abort", () => this.#screenClosing.abort());
  }

  show(scene: Published<Scene>): void {
    // The widget's own screen is not the same as one of its kind that was opened over it.
    const key = `${scene.kind} ${offers(scene, "back")}`;
    const change = () => {
      if (key !== this.#screenKey) this.#replaceScreen(scene);
      this.#screenKey = key;
      this.#screen?.show(scene);
    };
    keepFocus(this.#shared.root, change, () => this.#screen?.focusTarget());
  }

  #replaceScreen(scene: Published<Scene>): void {
    this.#screenClosing.abort();
    this.#screenClosing = new AbortController();
    this.#shared.panel.close();
    this.#screen = screenFor(scene, { ...this.#shared, closed: this.#screenClosing.signal });
    this.#shared.root.replaceChildren(this.#lost, this.#screen.el);
  }
}

function render({ model, el }: { model: Model; el: HTMLElement }): () => void {
  el.classList.add("c8-host");
  return mount<Published<Scene>>(
    model,
    el,
    (root, closed) => new ScreenSwitcher(root, model, new Kernel(model, el, closed), closed),
  );
}

export default { render };
