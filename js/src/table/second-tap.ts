/** Keeping a second tap, meant for what has just gone, from pressing what took its place. */
import { setEnabled } from "../ui/dom";

const WAIT_MS = 800;

export class SecondTapGuard {
  #timer = 0;
  #controls: Element[] = [];

  /** Whether taps are being ignored. */
  get isWaiting(): boolean {
    return this.#controls.length > 0;
  }

  /** Disable these controls for a moment. */
  wait(controls: Element[]): void {
    this.#release();
    this.#controls = controls;
    for (const control of controls) setEnabled(control, false);
    this.#timer = setTimeout(() => this.#release(), WAIT_MS);
  }

  #release(): void {
    clearTimeout(this.#timer);
    for (const control of this.#controls) setEnabled(control, true);
    this.#controls = [];
  }
}
