/** Which scene a view shows: the one in the widget's trait, or the private one that it stands for. */
import type { AnyModel } from "@anywidget/types";

/** What Python's bridge adds to every scene. */
export interface Envelope {
  screen: number;
  /** Negative in the stand-in for a private scene. */
  revision: number;
  actions: string[];
}

/**
 * A private scene comes as a message, which no host saves, while the trait holds its stand-in.
 * A view takes none until its user has asked for something, so a reloaded page stays covered.
 */
export class Scenes<Scene extends Envelope> {
  /** Called when there is another scene to show. */
  onChange: () => void = () => {};
  #model: AnyModel<{ scene: Scene }>;
  #private?: Scene;
  #takesPrivate = false;

  constructor(model: AnyModel<{ scene: Scene }>, closed: AbortSignal) {
    this.#model = model;
    const changed = () => this.onChange();
    const receive = (message: { scene?: Scene }) => this.#receive(message.scene);
    model.on("change:scene", changed);
    model.on("msg:custom", receive);
    closed.addEventListener("abort", () => {
      model.off("change:scene", changed);
      model.off("msg:custom", receive);
    });
  }

  /** The scene to show now. */
  get current(): Scene {
    const inTrait = this.#model.get("scene");
    if (this.#private && this.#private.revision === -inTrait?.revision) return this.#private;
    return inTrait;
  }

  /** Take private scenes from now on. */
  allowPrivate(): void {
    this.#takesPrivate = true;
  }

  #receive(scene?: Scene): void {
    if (!scene || !this.#takesPrivate) return;
    this.#private = scene;
    if (this.current === scene) this.onChange();
  }
}
