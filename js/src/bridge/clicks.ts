/** Making a double click count once. */

/**
 * Drop a second click that lands on whatever the first one put under the pointer.
 * A control marked `data-once` never takes the second half of a double click.
 */
export function guardClicks(root: HTMLElement): void {
  let firstControl: Element | null = null;
  const check = (event: MouseEvent) => {
    const control = (event.target as Element).closest("button");
    const clicksInARow = event.detail;
    if (clicksInARow < 2) {
      firstControl = control;
      return;
    }
    const isDoubled = control?.hasAttribute("data-once") && clicksInARow % 2 === 0;
    if (isDoubled || control !== firstControl || isBehindDialog(root, control))
      event.stopImmediatePropagation();
  };
  root.addEventListener("click", check, true);
}

/** Whether a dialog is open in `root`, and this control is not part of it. */
function isBehindDialog(root: HTMLElement, control: Element | null): boolean {
  const dialog = root.querySelector("[role=dialog]");
  return dialog !== null && !dialog.contains(control);
}
