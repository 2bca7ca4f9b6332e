/** Keeping the focus in the widget. Once it drops out, keys go to the notebook. */

/** The focused element inside `el`, which may be in a shadow tree. */
export function focused(el: Element): HTMLElement | null {
  const active = (el.getRootNode() as Document).activeElement;
  return el.contains(active) ? (active as HTMLElement) : null;
}

/** Whether an element is in the page and not hidden. Asking its size would lay the page out. */
export function isShown(el?: HTMLElement | null): boolean {
  if (!el?.isConnected) return false;
  return el.closest("[hidden]") === null;
}

/** Run a change, and if it takes the focus away, give the focus to `fallback`. */
export function keepFocus(
  el: HTMLElement,
  change: () => void,
  fallback: () => HTMLElement | undefined,
) {
  const before = focused(el);
  change();
  if (!before || isShown(focused(el))) return;
  const next = [before, fallback()].find(isShown) ?? el;
  next.focus({ preventScroll: true });
}
