/** Requests to Python, and what to say when it does not answer. */
import type { AnyModel } from "@anywidget/types";
import type { Kernel, KernelState } from "./kernel";
import type { Envelope, Scenes } from "./scenes";
import { type Catalogue, Words } from "./words";

/** The traits of Python's bridge. */
interface Traits {
  scene: Envelope;
  recovery: string;
  words: Catalogue;
  /** The ticket of the last request whose answer was empty. It comes with that request's scene. */
  done: string;
}

/** Empty if the request was carried out. A `stale` one was dropped, and nothing was done. */
export interface Answer {
  refused?: string;
  stale?: boolean;
  /** The text of a file that was asked for. */
  file?: string;
  /** Words to show beside the control that asked. */
  note?: string;
}

type Message = Answer & { ticket?: string | null; progress?: number };

const FIRST_TIMEOUT = 2000;
/** Once Python has shown that it is at work, it gets longer. */
const WORKING_TIMEOUT = 6000;

/** Why Python is silent, and what is safe to do. Only a lost kernel calls for `recovery`. */
function advice(words: Words, state: KernelState, recovery: string): string {
  const reload = words.gettext("If Jupyter itself has restarted, reload this page first.");
  const stuck = words.gettext("If it is stuck in a loop, interrupt the kernel.");
  const silent = words.gettext("Python has not answered yet.");
  const sentences = {
    busy: [words.gettext("Python is busy. Wait for it."), stuck],
    ready: [silent, words.gettext("Wait for it, and check the connection."), stuck],
    // Translators: "It" is Python.
    unknown: [silent, stuck, words.gettext("It may have restarted."), recovery],
    offline: [
      words.gettext(
        "The connection to Python is down. Wait for it. If it stays down, check that Jupyter is running, and reload this page.",
      ),
    ],
    gone: [words.gettext("The Python behind this has stopped."), recovery, reload],
    exported: [
      words.gettext("This page has no Python behind it. For that, open the notebook in Jupyter."),
    ],
  };
  return sentences[state].join(" ");
}

/** One view's connection to Python. `Request` is the union of all that the widget may ask. */
export class Link<Request extends { action: string }> {
  /** Called with a refusal or a fault to show, and with no text once a request succeeds. */
  onWarning: (text: string) => void = () => {};
  /** Called with how far a slow request has got, from 0 to 1. */
  onProgress: (fraction: number) => void = () => {};
  #onLost: (text: string) => void;
  #model: AnyModel<Traits>;
  #scenes: Scenes<Envelope>;
  #kernel: Kernel;
  #waiting = new Map<string, { message: object; resolve: (answer: Answer) => void }>();
  /** The revision that an unanswered request was made at. Another at it could only be stale. */
  #pendingRevision: number | null = null;
  #wasOffline = false;
  #timer = 0;

  /** `onLost` is called, perhaps at once, with what to say when the kernel has gone for good. */
  constructor(
    model: AnyModel<Traits>,
    scenes: Scenes<Envelope>,
    kernel: Kernel,
    closed: AbortSignal,
    onLost: (text: string) => void,
  ) {
    this.#model = model;
    this.#scenes = scenes;
    this.#kernel = kernel;
    this.#onLost = onLost;
    const receive = (message: Message) => this.#receive(message);
    const done = () => this.#receive({ ticket: model.get("done") });
    const changed = () => {
      kernel.markUnsaved();
      this.#restartTimer(WORKING_TIMEOUT);
    };
    model.on("msg:custom", receive);
    model.on("change:done", done);
    model.on("change:scene", changed);
    closed.addEventListener("abort", () => {
      model.off("msg:custom", receive);
      model.off("change:done", done);
      model.off("change:scene", changed);
      clearTimeout(this.#timer);
    });
    kernel.onChange = () => this.#followKernel();
    this.#followKernel();
  }

  /** Whether there is no Python to ask any more. */
  get isLost(): boolean {
    return this.#kernel.state === "gone" || this.#kernel.state === "exported";
  }

  /** Ask for something. Resolves when Python answers, with `refused` set if it said no. */
  ask(request: Request): Promise<Answer> {
    const { revision } = this.#scenes.current;
    if (revision === this.#pendingRevision) return Promise.resolve({ stale: true });
    this.#scenes.allowPrivate();
    // Every view of the widget hears every answer, so the ticket must be this view's alone.
    const ticket = Math.random().toString(36).slice(2);
    const message = { ticket, revision, ...request };
    this.#pendingRevision = revision;
    return new Promise((resolve) => {
      this.#waiting.set(ticket, { message, resolve });
      this.#restartTimer(FIRST_TIMEOUT);
      this.#send(message);
    });
  }

  /** Send a request, or give up if there is no Python to send it to. */
  #send(message: object): void {
    const { state } = this.#kernel;
    try {
      if (state === "gone" || state === "exported") this.#giveUp(state);
      else this.#model.send(message);
    } catch {
      this.#giveUp("gone");
    }
  }

  /** Repeat each unanswered request. If the first was carried out, the second is merely stale. */
  #sendAgain(): void {
    for (const { message } of this.#waiting.values()) this.#send(message);
  }

  /** Say that no answer can come, and settle every request that waits for one as stale. */
  #giveUp(state: "gone" | "exported"): void {
    if (state === "gone") this.#onLost(this.#advice(state));
    if (this.#waiting.size) this.onWarning(this.#advice(state));
    for (const { resolve } of this.#waiting.values()) resolve({ stale: true });
    this.#waiting.clear();
    this.#pendingRevision = null;
    clearTimeout(this.#timer);
  }

  #advice(state: KernelState): string {
    return advice(new Words(this.#model), state, this.#model.get("recovery"));
  }

  /** Give up if the kernel has gone, and repeat the requests if its connection has come back. */
  #followKernel(): void {
    const { state } = this.#kernel;
    const isBack = this.#wasOffline && state !== "offline";
    this.#wasOffline = state === "offline";
    if (state === "gone") this.#giveUp(state);
    else if (isBack) this.#sendAgain();
  }

  /** Take in a message from Python: progress, or an answer if its ticket is this view's. */
  #receive({ ticket, progress, ...answer }: Message): void {
    if (progress !== undefined) this.onProgress(progress);
    const request = this.#waiting.get(ticket ?? "");
    if (ticket && request) {
      this.#waiting.delete(ticket);
      if (!this.#waiting.size) this.#pendingRevision = null;
      this.onWarning(answer.refused ?? "");
      request.resolve(answer);
    }
    this.#restartTimer(WORKING_TIMEOUT);
  }

  /** Start the time that Python has to answer afresh, if any request waits. */
  #restartTimer(ms: number): void {
    clearTimeout(this.#timer);
    if (this.#waiting.size) this.#timer = setTimeout(() => this.#timeOut(), ms);
  }

  /** Say that Python is silent, allow another request, and repeat any that may have been lost. */
  #timeOut(): void {
    const { state } = this.#kernel;
    this.#pendingRevision = null;
    this.onWarning(this.#advice(state));
    this.#restartTimer(WORKING_TIMEOUT);
    if (state === "ready" || state === "unknown") this.#sendAgain();
  }
}
