/** The panel in which a reader writes a comment. */
import { button, h } from "../ui/dom";
import type { Context } from "../ui/screen";

/**
 * Open the form for the comment at a step, with `comment` in it. With `oneSeat`, the view hides the
 * log's own comment, and Python keeps that above what is written here.
 */
export function openCommentForm(context: Context, step: number, comment: string, oneSeat: boolean) {
  const { link, panel, words } = context;
  const box = h(
    "textarea",
    { rows: 4, "aria-label": words.pgettext("the box in which a comment is typed", "Comment") },
    comment,
  );
  const save = async () => {
    const answer = await link.ask({ action: "comment", step, text: box.value, one_seat: oneSeat });
    if (!answer.stale && !answer.refused) panel.close();
  };
  const title =
    step === 0
      ? words.gettext("Comment on the deal")
      : words.gettext("Comment on move {number}", { number: step });
  const saveButton = button(words.gettext("Save comment"), save, "button primary");
  panel.open("opener", title, [h("div", "entry", box)], words.gettext("Cancel"), [saveButton]);
}
