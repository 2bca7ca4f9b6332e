/** Requests to Python, and what to say when it does not answer. */
import type { AnyModel } from "@anywidget/types";
import type { Scene } from "./scene";

export type Model = AnyModel<{ scene: Scene; step: number }>;

interface Message {
  ticket?: string;
  refused?: string;
  stale?: boolean;
  progress?: number;
}

const PATIENCE = 2000;
const GONE = "This widget has lost its Python. To go on, run this cell again.";
const SILENT =
  "Python is busy. Wait for the running cell to end; if none is running, run this cell again.";

export class Link {
  onTrouble: (text: string) => void = () => {};
  onProgress: (part: number) => void = () => {};
  #model: Model;
  #waiting = new Map<string, (answer: Message) => void>();
  /** The revision that an unanswered request was made at. Another at it could only be stale. */
  #spent = -1;
  #timer = 0;

  constructor(model: Model, closed: AbortSignal) {
    this.#model = model;
    const hear = (message: Message) => this.#hear(message);
    const wait = () => this.#wait(PATIENCE * 3);
    model.on("msg:custom", hear);
    model.on("change:scene", wait);
    closed.addEventListener("abort", () => {
      model.off("msg:custom", hear);
      model.off("change:scene", wait);
      clearTimeout(this.#timer);
    });
  }

  /** Ask for something. Resolves when Python answers, with `refused` set if it said no. */
  ask(action: string, value: unknown = null): Promise<Message> {
    const { revision } = this.#model.get("scene");
    if (revision === this.#spent) return Promise.resolve({ stale: true });
    // Every view of the widget hears every answer, so the ticket must be this view's alone.
    const ticket = Math.random().toString(36).slice(2);
    try {
      this.#model.send({ ticket, revision, action, value });
    } catch {
      this.onTrouble(GONE);
      return Promise.resolve({ stale: true });
    }
    this.#spent = revision;
    return new Promise((resolve) => {
      this.#waiting.set(ticket, resolve);
      this.#wait(PATIENCE);
    });
  }

  #hear(message: Message): void {
    if (message.progress !== undefined) this.onProgress(message.progress);
    const resolve = this.#waiting.get(message.ticket ?? "");
    if (this.#waiting.delete(message.ticket ?? "")) {
      if (!this.#waiting.size) this.#spent = -1;
      this.onTrouble(message.refused ?? "");
      resolve?.(message);
    }
    this.#wait(PATIENCE * 3);
  }

  #wait(ms: number): void {
    clearTimeout(this.#timer);
    if (!this.#waiting.size) return;
    this.#timer = setTimeout(() => {
      this.#spent = -1;
      this.onTrouble(SILENT);
    }, ms);
  }
}
