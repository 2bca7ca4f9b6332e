/** What a screen is, and what it is given to work with. */

import type { AnyModel } from "@anywidget/types";
import type { Link } from "../bridge/link";
import type { Catalogue, Words } from "../bridge/words";
import type { Envelope, Request, Scene } from "../scene";
import type { Panel } from "./panel";
import type { Preferences } from "./preferences";

/** A scene as it arrives, with its revision and the actions on offer. */
export type Published<S extends Scene> = S & Envelope;

export type Model = AnyModel<{
  scene: Published<Scene>;
  step: number;
  _perspectives?: Record<string, number>;
  recovery: string;
  words: Catalogue;
  done: string;
}>;

/** A table, a viewer or a quiz. */
export interface Screen<S extends Scene> {
  el: HTMLElement;
  show(scene: Published<S>): void;
  /** Where the keyboard goes when the control that it was on has gone. */
  focusTarget(): HTMLElement | undefined;
  /** Open Settings again at the Language menu, whose choice has just replaced the screen. */
  showLanguageMenu?(): void;
}

export interface Context {
  root: HTMLElement;
  model: Model;
  link: Link<Request>;
  panel: Panel;
  preferences: Preferences;
  words: Words;
  /** Aborted when the screen is taken down. */
  closed: AbortSignal;
}

/** Whether Python will take this kind of request now. */
export function offers(scene: Envelope, action: Request["action"]): boolean {
  return scene.actions.includes(action);
}
