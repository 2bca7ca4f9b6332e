/** Telling Python of a choice that the viewer has already acted on. */
import type { Model } from "../ui/screen";

/** Set a trait of the widget. The viewer goes on with no kernel, so a failure is ignored. */
export function setTrait(model: Model, ...change: Parameters<Model["set"]>): void {
  try {
    model.set(...change);
    model.save_changes();
  } catch {}
}
