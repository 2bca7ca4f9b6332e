/** A screen's own keys. */
import { isChord } from "../bridge/keys";

/** Act on plain keys inside `el`, without scrolling the page. Menus and panels keep their own. */
export function onKeys(el: HTMLElement, actions: Record<string, () => void>): void {
  el.addEventListener("keydown", (event) => {
    const action = actions[event.key];
    const hasOwnKeys = (event.target as Element).closest("select,input,textarea,.c8-panel");
    if (!action || hasOwnKeys || isChord(event) || event.defaultPrevented) return;
    event.preventDefault();
    action();
  });
}
