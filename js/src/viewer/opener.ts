/** Opening another log in a viewer: from a file, a drop, or pasted text. */

import type { Answer } from "../bridge/link";
import { gettext_noop } from "../bridge/words";
import { button, h, setText } from "../ui/dom";
import type { Context } from "../ui/screen";
import { confirmLoss } from "./confirm-loss";

/** Jupyter's server drops a message of over 10 MB. */
const PIECE_BYTES = 3_000_000;
const LOSS_WARNING = gettext_noop(
  "Opening a log loses your comments. To keep them, close this and press Download log first.",
);

/** Return a blob's bytes in base 64. */
function base64(blob: Blob): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(`${reader.result}`.split(",")[1] ?? "");
    reader.onerror = reject;
    reader.readAsDataURL(blob);
  });
}

/** The form that takes a log and sends it to Python. */
export class Opener {
  el: HTMLElement;
  #hasUnsavedComments = false;
  #warning = h("p", "unsaved");
  #context: Context;
  #choose: HTMLElement;
  #refusal = h("p", { class: "notice", role: "alert" });

  constructor(context: Context) {
    const { words } = context;
    this.#context = context;
    const file = h("input", {
      type: "file",
      "aria-label": words.gettext("Log file"),
      hidden: true,
    });
    this.#choose = button("", () => file.click(), "button primary");
    file.onchange = () => {
      const chosen = file.files?.[0];
      if (chosen) this.#send(chosen);
      file.value = ""; // Otherwise choosing the same file again would do nothing.
    };
    const text = h("textarea", { rows: 4, "aria-label": words.gettext("Log text") });
    const open = button(words.gettext("Open the text"), () =>
      this.#send(new File([text.value], words.gettext("pasted text"))),
    );
    const help = h("p", "", words.gettext("Choose a log file, drop one here, or paste its text."));
    this.el = h("div", "entry", this.#warning, help, this.#choose, file, text, open, this.#refusal);
  }

  /** Say whether opening a log would lose comments, so that the reader can be warned first. */
  warnOfLoss(hasUnsavedComments: boolean): void {
    this.#hasUnsavedComments = hasUnsavedComments;
    setText(this.#warning, hasUnsavedComments ? this.#context.words.gettext(LOSS_WARNING) : "");
  }

  /** Return the form, with these words on the button that chooses a file. */
  form(label: string): HTMLElement {
    setText(this.#choose, label);
    return this.el;
  }

  /** Take files that are dropped anywhere on the widget, before JupyterLab does. */
  takeDrops(): void {
    const { root, closed: signal } = this.#context;
    const take = (event: DragEvent) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      event.stopPropagation();
      if (event.type === "drop") this.#openDropped(event.dataTransfer.files[0]);
    };
    root.addEventListener("dragover", take, { signal });
    root.addEventListener("drop", take, { signal });
  }

  /** Show the form in a panel. */
  openPanel(): void {
    const { panel, words } = this.#context;
    panel.open("opener", words.gettext("Open a log"), [this.form(words.gettext("Choose a file"))]);
  }

  /** Open a dropped file, after asking whether any unsaved comments may be lost. */
  #openDropped(file?: File): void {
    if (!file) return;
    if (!this.#hasUnsavedComments) {
      this.#send(file);
      return;
    }
    const { words } = this.#context;
    const goOn = button(words.gettext("Open anyway"), () => this.#send(file));
    confirmLoss(this.#context, words.gettext(LOSS_WARNING), goOn);
  }

  /** Send a file piece by piece. If Python refuses it, the form says why. */
  async #send(file: File): Promise<void> {
    const pieces = Math.max(Math.ceil(file.size / PIECE_BYTES), 1);
    for (let piece = 0; piece < pieces; piece++) {
      const { refused, stale } = await this.#sendPiece(file, piece * PIECE_BYTES);
      setText(this.#refusal, refused ?? "");
      if (refused && !this.el.isConnected) this.openPanel();
      if (refused || stale) return;
    }
    this.#context.panel.close();
  }

  /** Send the piece of a file that starts at a byte, and return Python's answer. */
  async #sendPiece(file: File, at: number): Promise<Answer> {
    const { name, size } = file;
    const data = await base64(file.slice(at, at + PIECE_BYTES)).catch(() => null);
    const { link, words } = this.#context;
    if (data !== null) return link.ask({ action: "upload", name, size, at, data });
    return {
      refused: words.gettext("{file} cannot be read. Choose a file, not a folder.", { file: name }),
    };
  }
}
