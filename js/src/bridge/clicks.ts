/** Making a double click count once. */

/** Drop a second click that lands on whatever the first one put under the pointer.
 *  A control marked `data-once` never takes the second half of a double click. */
export function guardClicks(root: HTMLElement): void {
  let first: Element | null = null;
  const isBehindDialog = (control: Element | null) =>
    root.querySelector("[role=dialog]")?.contains(control) === false;
  const check = (event: MouseEvent) => {
    const control = (event.target as Element).closest("button");
    if (event.detail < 2) first = control;
    else if (control?.hasAttribute("data-once") && event.detail % 2 === 0)
      event.stopImmediatePropagation();
    else if (control !== first || isBehindDialog(control)) event.stopImmediatePropagation();
  };
  root.addEventListener("click", check, true);
}
