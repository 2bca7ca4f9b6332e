/** Keeping the widget's keys away from the notebook. */

/** Stop plain keys at the widget. Shift+Enter, Ctrl+S and the like still reach the notebook. */
export function guardKeys(root: HTMLElement): void {
  root.addEventListener("keydown", (event) => {
    if (isChord(event)) return;
    // Without this, "d d" on a card deletes the cell.
    event.stopPropagation();
    // A held Enter would go on to play each card that the focus moves to.
    if (event.repeat && event.key === "Enter") event.preventDefault();
  });
}

function isChord(event: KeyboardEvent): boolean {
  return (
    event.ctrlKey || event.metaKey || event.altKey || (event.shiftKey && event.key === "Enter")
  );
}

/** Act on plain keys inside `el`, without scrolling the page. Menus and panels keep their own. */
export function onKeys(el: HTMLElement, actions: Record<string, () => void>): void {
  el.addEventListener("keydown", (event) => {
    const action = actions[event.key];
    const own = (event.target as Element).closest("select,input,.c8-panel");
    if (!action || own || isChord(event) || event.defaultPrevented) return;
    event.preventDefault();
    action();
  });
}
