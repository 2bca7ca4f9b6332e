/** Putting one view of a widget in the page. Nothing in this folder knows what the widget shows. */
import type { AnyModel } from "@anywidget/types";
import { guardClicks } from "./clicks";
import { isRestored } from "./kernel";
import { guardKeys } from "./keys";
import { type Envelope, Scenes } from "./scenes";

export interface View<Scene> {
  show(scene: Scene): void;
}

/** Make a view in a new element inside `el`, and hand it each scene. The result takes it down. */
export function mount<Scene extends Envelope>(
  model: AnyModel<{ scene: Scene }>,
  el: HTMLElement,
  makeView: (root: HTMLElement, scenes: Scenes<Scene>, closed: AbortSignal) => View<Scene>,
): () => void {
  const root = addRoot(el);
  const closing = new AbortController();
  const scenes = new Scenes(model, closing.signal);
  const view = makeView(root, scenes, closing.signal);
  const update = () => {
    const scene = scenes.current;
    // Other code in the page can overwrite the trait. Python then sends the true one again.
    if (scene?.actions) view.show(scene);
  };
  scenes.onChange = update;
  update();
  return () => {
    closing.abort();
    root.remove();
  };
}

/** Add the element that holds the view, and that keeps its keys and clicks from the notebook. */
function addRoot(el: HTMLElement): HTMLElement {
  const root = el.appendChild(document.createElement("div"));
  // Focusable, so that keys typed after a click on the background stop here too.
  root.tabIndex = -1;
  guardKeys(root);
  guardClicks(root);
  // A notebook that has only been opened stays where it is.
  if (!isRestored(el) && navigator.userActivation?.hasBeenActive !== false) reveal(root);
  return root;
}

/** Scroll to a new widget that is partly out of the window, as Shift+Enter leaves it. */
function reveal(root: HTMLElement): void {
  const watcher = new IntersectionObserver(([seen]) => {
    watcher.disconnect();
    if (seen?.isIntersecting && seen.intersectionRatio < 1)
      root.scrollIntoView({ block: "nearest" });
  });
  watcher.observe(root);
}
