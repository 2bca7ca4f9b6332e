/** The settings panel. Python lists the game's menus and checks each choice. */

import { focused } from "../bridge/focus";
import type { Menu, SeatSetting, SettingRequest, SettingsForm, TableScene } from "../scene";
import { button, h, setText } from "../ui/dom";
import { menu } from "../ui/menu";
import { type Context, offers, type Published } from "../ui/screen";

const fold = (title: string, content: Node) =>
  h("details", "fold", h("summary", { tabindex: 0 }, title), content);

export class Settings {
  #menus = h("div", "menus");
  #seats = h("div", "menus");
  #rules = h("div", "menus");
  #seatsFold = fold("Seats and names", this.#seats);
  #form = h("div", "form", this.#menus, this.#seatsFold, fold("House rules", this.#rules));
  #refusal = h("p", { class: "notice", role: "alert" });
  #number = h("input", { type: "text", inputmode: "numeric", placeholder: "Any" });
  /** The seat whose typed name was refused. It stays in its field, to be mended. */
  #refusedSeat?: number;
  #shown?: SettingsForm;
  #latest?: SettingsForm;
  #lastRequest: Promise<unknown> = Promise.resolve();
  #context: Context;

  constructor(context: Context) {
    this.#context = context;
  }

  /** Open the panel. `redraw` follows a display setting; `deal` starts a game at once. */
  open(scene: Published<TableScene>, redraw: () => void, deal: (number: string) => void): void {
    const { preferences, panel, link } = this.#context;
    const menus = preferences.menus(scene.draws_on).map((choices) =>
      menu(choices, (value) => {
        preferences.choose(choices.name, value);
        redraw();
      }),
    );
    const display = [h("p", "heading", "Display"), h("div", "menus", ...menus)];
    if (!offers(scene, "setting")) return void panel.open("settings", "Settings", display);
    // A name that is still being typed is sent when the focus leaves it, and must arrive first.
    const dealNow = () => this.#lastRequest.then(() => this.#mayDeal() && deal(this.#number.value));
    const number = h("label", "menu", "Deal number", this.#number);
    [this.#number.value, this.#refusedSeat, this.#shown] = ["", undefined, undefined];
    setText(this.#refusal, "");
    if (!this.#latest) link.ask({ action: "settings" });
    this.#render();
    const game = [h("p", "heading", "From the next deal"), this.#form, h("div", "form", number)];
    const footer = [this.#refusal, button("Deal with these now", dealNow, "button primary")];
    panel.open("settings", "Settings", [...game, ...display], "Close", footer);
  }

  #mayDeal(): boolean {
    const isNumber = /^\s*\d{0,19}\s*$/.test(this.#number.value);
    if (!isNumber) setText(this.#refusal, "A deal's number has only digits, up to 19 of them.");
    return isNumber && this.#refusedSeat === undefined;
  }

  /** Take in the form, if this scene has it. */
  show({ settings }: TableScene): void {
    this.#latest = settings ?? this.#latest;
    if (this.#context.panel.kind === "settings") this.#render();
  }

  /** Bring the form into line with what Python holds. */
  #render(): void {
    const form = this.#latest;
    if (!form || JSON.stringify(this.#shown) === JSON.stringify(form)) return;
    if (!form.seats[this.#refusedSeat ?? 0]) this.#refusedSeat = undefined;
    if (form.shared && !this.#shown?.shared) this.#seatsFold.open = true;
    this.#shown = form;
    const active = focused(this.#form)?.ariaLabel;
    const menus = (all: Menu[]) => all.map((each) => this.#menu(each));
    this.#menus.replaceChildren(...menus(form.menus));
    this.#rules.replaceChildren(...menus(form.rules));
    this.#showSeats(form.seats);
    if (active) this.#form.querySelector<HTMLElement>(`[aria-label="${active}"]`)?.focus();
  }

  /** A name's field lasts, so that typing in one outlives the answer about another. */
  #showSeats(seats: SeatSetting[]): void {
    while (this.#seats.children[seats.length]) this.#seats.lastChild?.remove();
    seats.forEach(({ name, menu }, seat) => {
      const row = this.#seats.children[seat] ?? this.#seats.appendChild(this.#seatRow(seat));
      const field = row.lastChild as HTMLInputElement;
      if (!focused(field) && seat !== this.#refusedSeat) field.value = name;
      field.ariaInvalid = `${seat === this.#refusedSeat}`;
      const fixed = h("p", "menu", h("span", "", `Seat ${seat + 1}`), h("span", "fixed", "Person"));
      row.firstChild?.replaceWith(menu ? this.#menu(menu, seat) : fixed);
    });
  }

  #seatRow(seat: number): HTMLElement {
    const field = h("input", { type: "text", maxlength: 100, "aria-label": `Name ${seat + 1}` });
    field.onchange = () => this.#choose({ name: "name", value: field.value.trim(), seat });
    return h("div", "", h("p"), field);
  }

  #menu(choices: Menu, seat?: number): HTMLElement {
    const where = seat === undefined ? {} : { seat };
    return menu(choices, (value) => this.#choose({ name: choices.name, value, ...where }));
  }

  #choose(setting: Omit<SettingRequest, "action">): void {
    // One at a time, since each change makes the revision that the next must carry.
    this.#lastRequest = this.#lastRequest.then(async () => {
      const { refused, stale } = await this.#context.link.ask({ action: "setting", ...setting });
      if (setting.name === "name" && (refused || setting.seat === this.#refusedSeat))
        this.#refusedSeat = refused ? setting.seat : undefined;
      if (refused || this.#refusedSeat === undefined) setText(this.#refusal, refused ?? "");
      // Python may answer a typed name with the one that the seat already had.
      if (refused || stale || setting.name === "name") this.#shown = undefined;
      this.#render();
    });
  }
}
