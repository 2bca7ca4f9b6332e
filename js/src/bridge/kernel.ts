/** What the host lets a view know of the Python behind it. */
import type { AnyModel } from "@anywidget/types";

/** `exported` is a page that never had a kernel; `unknown`, a host that does not tell. */
export type KernelState = "ready" | "busy" | "offline" | "gone" | "exported" | "unknown";

interface Signal {
  connect(listener: () => void): void;
  disconnect(listener: () => void): void;
}

/** The part of JupyterLab's widget manager that is used. Notebook 7 and Voilà share it. */
interface Manager {
  setDirty?(): void;
  kernel?: {
    status: string;
    connectionStatus: string;
    isDisposed: boolean;
    statusChanged: Signal;
    connectionStatusChanged: Signal;
    disposed: Signal;
  } | null;
}

/** Whether ipywidgets made this view from saved state, with no kernel behind it. */
export function isRestored(el: Element): boolean {
  return el.classList.contains("jupyter-widgets-disconnected");
}

export class Kernel {
  /** Called when the state may have changed. */
  onChange: () => void = () => {};
  #manager?: Manager;
  #kernel: Manager["kernel"];
  #gone: boolean;

  /** `el` is the element that the host gave to `render`. */
  constructor(model: AnyModel, el: Element, closed: AbortSignal) {
    this.#manager = model.widget_manager as Manager | undefined;
    const kernel = this.#manager?.kernel;
    this.#kernel = kernel;
    this.#gone = isRestored(el);
    if (!kernel) return;
    const changed = () => {
      if (kernel.isDisposed || /restarting|dead/.test(kernel.status)) this.#gone = true;
      this.onChange();
    };
    for (const signal of [kernel.statusChanged, kernel.connectionStatusChanged, kernel.disposed]) {
      signal.connect(changed);
      closed.addEventListener("abort", () => signal.disconnect(changed));
    }
  }

  /** A host with no notion of a kernel has `undefined` for it, and one that lost it has `null`. */
  get state(): KernelState {
    if (this.#kernel === undefined) return this.#gone ? "exported" : "unknown";
    if (this.#gone || !this.#kernel) return "gone";
    if (this.#kernel.connectionStatus !== "connected") return "offline";
    return this.#kernel.status === "busy" ? "busy" : "ready";
  }

  /** Have the notebook's next autosave store the widget, if it saves widgets at all. */
  markUnsaved(): void {
    this.#manager?.setDirty?.();
  }
}
