/** What a reader brings to a viewer: a log to open, and comments. */
import { button, h, setText } from "../ui/dom";
import type { Context } from "../ui/screen";

/** Jupyter's server drops a message of over 10 MB. */
const PIECE = 3_000_000;

function base64(blob: Blob): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(`${reader.result}`.split(",")[1] ?? "");
    reader.onerror = reject;
    reader.readAsDataURL(blob);
  });
}

/** Takes a file, a drop on `target`, or pasted text, and sends it to Python. */
export class Opener {
  el: HTMLElement;
  #context: Context;
  #choose: HTMLElement;
  #refusal = h("p", { class: "notice", role: "alert" });

  constructor(context: Context) {
    this.#context = context;
    const file = h("input", { type: "file", "aria-label": "Log file", hidden: true });
    this.#choose = button("", () => file.click(), "button primary");
    file.onchange = () => this.#send(file.files?.[0]).then(() => (file.value = ""));
    const text = h("textarea", { rows: 4, "aria-label": "Log text" });
    const open = button("Open the text", () => this.#send(new File([text.value], "pasted text")));
    const help = h("p", "", "Choose a log file, drop one here, or paste its text.");
    this.el = h("div", "entry", help, this.#choose, file, text, open, this.#refusal);
  }

  /** The form, with these words on the button that chooses a file. */
  form(label: string): HTMLElement {
    setText(this.#choose, label);
    return this.el;
  }

  /** Take drops anywhere on the widget, before JupyterLab does. */
  takeDrops(): void {
    const { root, closed: signal } = this.#context;
    const take = (event: DragEvent) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      event.stopPropagation();
      if (event.type === "drop") this.#send(event.dataTransfer.files[0]);
    };
    root.addEventListener("dragover", take, { signal });
    root.addEventListener("drop", take, { signal });
  }

  openPanel(): void {
    this.#context.panel.open("opener", "Open a log", [this.form("Choose a file")]);
  }

  async #send(file?: File): Promise<void> {
    if (!file) return;
    const { name, size } = file;
    for (let at = 0; at < size || !at; at += PIECE) {
      const data = await base64(file.slice(at, at + PIECE)).catch(() => null);
      const { refused, stale } =
        data === null
          ? { refused: `${name} cannot be read. Choose a file, not a folder.`, stale: false }
          : await this.#context.link.ask({ action: "upload", name, size, at, data });
      setText(this.#refusal, refused ?? "");
      if (refused && !this.el.isConnected) this.openPanel();
      if (refused || stale) return;
    }
    this.#context.panel.close();
  }
}

export function writeComment({ link, panel }: Context, step: number, comment: string): void {
  const text = h("textarea", { rows: 4, "aria-label": "Comment" }, comment);
  const save = async () => {
    const { stale, refused } = await link.ask({ action: "comment", step, text: text.value });
    if (!stale && !refused) panel.close();
  };
  const help = h("p", "facts", "To keep your comments, press Download log.");
  const title = step ? `Comment on move ${step}` : "Comment on the deal";
  panel.open("opener", title, [h("div", "entry", text, help)], "Cancel", [
    button("Save comment", save, "button primary"),
  ]);
}
