/** Making sure before a reader's unsaved comments are thrown away. */
import { h } from "../ui/dom";
import type { Context } from "../ui/screen";

/** Open a panel with a `warning`, the button that goes on all the same, and Cancel. */
export function confirmLoss({ panel, words }: Context, warning: string, goOn: HTMLElement): void {
  const title = words.gettext("Lose your comments?");
  panel.open("confirm", title, [h("p", "", warning)], words.gettext("Cancel"), [goOn]);
}
