/** Making and changing elements. Text goes in as text, so a name can never become markup. */

type Attributes = Record<string, string | number | boolean | null>;
type Child = Node | string;

/** An element. Its classes, or its `class` attribute's, get the c8- prefix. */
export function h<K extends keyof HTMLElementTagNameMap>(
  tag: K,
  what: string | Attributes = "",
  ...children: Child[]
): HTMLElementTagNameMap[K] {
  const el = document.createElement(tag);
  const { class: names, ...rest } = typeof what === "string" ? { class: what } : what;
  if (names) el.className = `${names}`.replace(/\S+/g, "c8-$&");
  setAttributes(el, rest);
  el.append(...children);
  return el;
}

/** Set attributes; null removes one. */
export function setAttributes(el: Element, attributes: Attributes): void {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === null) el.removeAttribute(name);
    else if (el.getAttribute(name) !== `${value}`) el.setAttribute(name, `${value}`);
  }
}

/** Turn a c8- class on or off. */
export function setClass(el: Element, name: string, on: unknown): void {
  el.classList.toggle(`c8-${name}`, Boolean(on));
}

/** Change text only if it differs, so that a screen reader does not repeat it. */
export function setText(el: Element, text: string): void {
  if (el.textContent !== text) el.textContent = text;
}

/** Show HTML that Python made from Markdown, in which a user's own HTML is already escaped. */
export function setMarkup(el: HTMLElement, html: string): HTMLElement {
  if (shownMarkup.get(el) !== html) el.innerHTML = html;
  shownMarkup.set(el, html);
  setClass(el, "markup", true);
  return el;
}
const shownMarkup = new WeakMap<Element, string>();

/** A button that does nothing while `setEnabled` has it off. */
export function button(label: Child, act: () => void, what: string | Attributes = "button") {
  const el = h("button", what, label);
  el.type = "button";
  el.onclick = () => {
    if (el.getAttribute("aria-disabled") !== "true") act();
  };
  return el;
}

/** Turn a control on or off. A truly disabled one would drop the focus, and lose keys with it. */
export function setEnabled(el: Element, on: unknown): void {
  setAttributes(el, { "aria-disabled": !on });
}

/** An icon, from the outline of a shape in a 24-unit square round the origin. */
export function icon(outline: string, name = "icon"): HTMLElement {
  const el = h("span", { class: name, "aria-hidden": true });
  el.innerHTML = `<svg viewBox="-12 -12 24 24"><path d="${outline}"/></svg>`;
  return el;
}

/** Make `nodes` the children, moving as few as possible: a moved node loses the focus. */
export function setChildren(parent: Element, nodes: Element[]): void {
  for (const old of [...parent.children]) if (!nodes.includes(old)) old.remove();
  for (const [index, node] of nodes.entries()) {
    const present = parent.children[index] ?? null;
    if (present !== node) parent.insertBefore(node, present);
  }
}
