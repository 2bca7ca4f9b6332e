/** The entry point. All state lives in one call of `render`, so views never share any. */
import { guardClicks } from "./clicks";
import type { Context } from "./context";
import { Display } from "./display";
import { h, keepFocus } from "./dom";
import { guardKeys } from "./keys";
import { Link, type Model } from "./link";
import { Panel } from "./panel";
import { Quiz } from "./quiz";
import type { Scene, Screen } from "./scene";
import { Table } from "./table";
import { Viewer } from "./viewer";

function screenFor(scene: Scene, context: Context): Screen<Scene> {
  if (scene.kind === "table") return new Table(context, scene);
  return scene.kind === "viewer" ? new Viewer(context, scene) : new Quiz(context, scene);
}

/** Keeps the right kind of screen in the root, and hands it each scene. */
class Stage {
  #lent: Omit<Context, "closed">;
  #screen?: Screen<Scene>;
  #place = "";
  #leaving = new AbortController();

  constructor(root: HTMLElement, model: Model, closed: AbortSignal) {
    const [link, panel] = [new Link(model, closed), new Panel(root, closed)];
    this.#lent = { root, model, link, panel, display: new Display(root, closed) };
    closed.addEventListener("abort", () => this.#leaving.abort());
  }

  show(scene: Scene): void {
    const change = () => {
      if (this.#place !== scene.kind + scene.depth) this.#swap(scene);
      this.#screen?.show(scene);
    };
    keepFocus(this.#lent.root, change, () => this.#screen?.refocus());
  }

  #swap(scene: Scene): void {
    this.#place = scene.kind + scene.depth;
    this.#leaving.abort();
    this.#leaving = new AbortController();
    this.#lent.panel.close();
    this.#screen = screenFor(scene, { ...this.#lent, closed: this.#leaving.signal });
    this.#lent.root.replaceChildren(this.#screen.el);
  }
}

/** A new widget that hangs over the foot of the window would hide the player's own hand. */
function reveal(root: HTMLElement): void {
  const watcher = new IntersectionObserver(([seen]) => {
    watcher.disconnect();
    if (!seen?.isIntersecting || seen.boundingClientRect.top < seen.intersectionRect.top) return;
    if (seen.intersectionRatio < 1) root.scrollIntoView({ block: "nearest" });
  });
  watcher.observe(root);
}

function render({ model, el }: { model: Model; el: HTMLElement }): () => void {
  // Focusable, so that keys typed after a click on bare felt stop here too.
  const root = el.appendChild(h("div", { tabindex: -1 }));
  root.className = "crazy8";
  guardKeys(root);
  guardClicks(root);
  reveal(root);
  const closing = new AbortController();
  const stage = new Stage(root, model, closing.signal);
  const update = () => {
    const scene = model.get("scene");
    // Other code in the page can overwrite the trait. Python then sends the true one again.
    if (scene?.seating) stage.show(scene);
  };
  model.on("change:scene", update);
  update();
  return () => {
    model.off("change:scene", update);
    closing.abort();
    root.remove();
  };
}

export default { render };
