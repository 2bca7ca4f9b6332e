/** Putting one view of a widget in the page. Nothing in this folder knows what the widget shows. */
import type { AnyModel } from "@anywidget/types";
import { guardClicks } from "./clicks";
import { isRestored } from "./kernel";
import { guardKeys } from "./keys";
import type { Envelope } from "./link";

export interface View<Scene> {
  show(scene: Scene): void;
}

/** Make a view in a new element inside `el`, and hand it each scene. The result takes it down. */
export function mount<Scene extends Envelope>(
  model: AnyModel<{ scene: Scene }>,
  el: HTMLElement,
  makeView: (root: HTMLElement, closed: AbortSignal) => View<Scene>,
): () => void {
  const root = addRoot(el);
  const closing = new AbortController();
  const view = makeView(root, closing.signal);
  // A private scene comes as a message, which no host saves. The trait has its stand-in.
  let secret: Scene | undefined;
  const update = () => {
    const scene = model.get("scene");
    // Other code in the page can overwrite the trait. Python then sends the true one again.
    if (scene?.actions) view.show(secret?.revision === scene.revision ? secret : scene);
  };
  const receive = ({ scene }: { scene?: Scene }) => {
    secret = scene ?? secret;
    if (scene?.revision === model.get("scene")?.revision) update();
  };
  model.on("change:scene", update);
  model.on("msg:custom", receive);
  update();
  return () => {
    model.off("change:scene", update);
    model.off("msg:custom", receive);
    closing.abort();
    root.remove();
  };
}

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
