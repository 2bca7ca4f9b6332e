/** The settings panel. Python lists the game's menus and checks each choice. */

import { focused } from "../bridge/focus";
import type {
  DealRequest,
  Menu,
  SeatSetting,
  SettingRequest,
  SettingsForm,
  TableScene,
} from "../scene";
import { button, h, setAttributes, setText } from "../ui/dom";
import { menu } from "../ui/menu";
import { type Context, offers, type Published } from "../ui/screen";
import { DealChoice } from "./deal-choice";

type Setting = Omit<SettingRequest, "action">;

/** A section that opens and closes under its title. */
function fold(title: string, content: Node): HTMLDetailsElement {
  return h("details", "fold", h("summary", { tabindex: 0 }, title), content);
}

export class Settings {
  #menus = h("div", "menus");
  #seats = h("div", "menus");
  #rules = h("div", "menus");
  #seatsFold: HTMLDetailsElement;
  #form: HTMLElement;
  #language: HTMLElement = h("label");
  #refusal = h("p", { class: "notice", role: "alert" });
  #dealChoice: DealChoice;
  /** The seat whose typed name was refused. It stays in its field, to be mended. */
  #refusedSeat?: number;
  /** The form that the panel's controls were made from. */
  #shown?: SettingsForm;
  #latest?: SettingsForm;
  #lastRequest: Promise<unknown> = Promise.resolve();
  #context: Context;

  constructor(context: Context) {
    const { words } = context;
    this.#seatsFold = fold(words.gettext("Seats and names"), this.#seats);
    this.#form = h(
      "div",
      "form",
      this.#menus,
      this.#seatsFold,
      fold(words.gettext("House rules"), this.#rules),
    );
    this.#dealChoice = new DealChoice(words);
    this.#context = context;
  }

  /** Open the panel. `redraw` follows a display setting; `deal` starts a game at once. */
  open(scene: Published<TableScene>, redraw: () => void, deal: (request: DealRequest) => void) {
    const { panel, link, words } = this.#context;
    this.#showLanguage();
    const display = this.#displaySettings(scene, redraw);
    if (!offers(scene, "setting")) {
      panel.open("settings", words.gettext("Settings"), display);
      return;
    }
    this.#dealChoice.reset();
    this.#refusedSeat = undefined;
    this.#shown = undefined;
    setText(this.#refusal, "");
    // The form makes the panel taller when it arrives.
    if (!this.#latest) link.ask({ action: "settings" }).then(() => panel.reveal());
    this.#render();
    const game = [
      h("p", "heading", words.gettext("From the next deal")),
      this.#form,
      this.#dealChoice.el,
    ];
    const dealNow = button(
      words.gettext("Deal with these now"),
      () => this.#dealNow(deal),
      "button primary",
    );
    panel.open(
      "settings",
      words.gettext("Settings"),
      [...game, ...display],
      words.gettext("Close"),
      [this.#refusal, dealNow],
    );
  }

  /** The heading and the menus of the settings that change nothing in the game. */
  #displaySettings(scene: TableScene, redraw: () => void): HTMLElement[] {
    const { preferences, words } = this.#context;
    const menus = preferences.menus(words, scene.draws_on).map((choices) =>
      menu(choices, (value) => {
        preferences.choose(choices.name, value);
        redraw();
      }),
    );
    return [
      h("p", "heading", words.gettext("Display")),
      h("div", "menus", this.#language, ...menus),
    ];
  }

  /** Put the keyboard on the Language menu of the open panel. */
  focusLanguage(): void {
    this.#language.querySelector("select")?.focus();
  }

  /** Show the Language menu at the language in use. */
  #showLanguage(): void {
    const { words } = this.#context;
    const { language, names } = words.catalogue;
    const options = Object.entries(names).map(([value, label]) => ({ value, label }));
    const choices = {
      name: "language",
      label: words.gettext("Language"),
      value: language,
      options,
    };
    const fresh = menu(choices, (code) => this.#chooseLanguage(code));
    this.#language.replaceWith(fresh);
    this.#language = fresh;
  }

  /** Ask Python for another language. If it agrees, this screen is made afresh in that one. */
  async #chooseLanguage(code: string): Promise<void> {
    await this.#lastRequest;
    const { refused, stale } = await this.#context.link.ask({ action: "language", code });
    if (!refused && !stale) return;
    this.#showLanguage();
    this.focusLanguage();
  }

  /** Deal, unless a name or the deal's number must first be mended. */
  async #dealNow(deal: (request: DealRequest) => void): Promise<void> {
    // A name that is still being typed is sent when the focus leaves it, and must arrive first.
    await this.#lastRequest;
    const request = this.#dealChoice.request();
    if (!request)
      setText(
        this.#refusal,
        this.#context.words.gettext("A deal's number has only digits, up to 19 of them."),
      );
    else if (this.#refusedSeat === undefined) deal(request);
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
    if (this.#refusedSeat !== undefined && this.#refusedSeat >= form.seats.length)
      this.#refusedSeat = undefined;
    if (form.shared && !this.#shown?.shared) this.#seatsFold.open = true;
    this.#shown = form;
    const focusedLabel = focused(this.#form)?.ariaLabel;
    this.#menus.replaceChildren(...form.menus.map((each) => this.#menu(each)));
    this.#rules.replaceChildren(...form.rules.map((each) => this.#menu(each)));
    this.#showSeats(form.seats);
    this.#dealChoice.showSeats(form.seats.map(({ name }) => name));
    if (focusedLabel)
      this.#form.querySelector<HTMLElement>(`[aria-label="${CSS.escape(focusedLabel)}"]`)?.focus();
  }

  /** Show a row for each seat. A name's field lasts, so typing outlives the answer about another. */
  #showSeats(seats: SeatSetting[]): void {
    while (this.#seats.children.length > seats.length) this.#seats.lastChild?.remove();
    for (const [seat, { name, menu }] of seats.entries()) {
      const row = this.#seats.children[seat] ?? this.#seats.appendChild(this.#seatRow(seat));
      const field = row.lastChild as HTMLInputElement;
      const isRefused = seat === this.#refusedSeat;
      if (!focused(field) && !isRefused) field.value = name;
      setAttributes(field, { "aria-invalid": isRefused });
      row.firstChild?.replaceWith(menu ? this.#menu(menu, seat) : this.#fixedSeat(seat));
    }
  }

  /** What stands in place of a menu for the seat that is always a person's. */
  #fixedSeat(seat: number): HTMLElement {
    const { words } = this.#context;
    const label = words.gettext("Seat {number}", { number: seat + 1 });
    return h("p", "menu", h("span", "", label), h("span", "fixed", words.gettext("Person")));
  }

  /** A seat's row: a placeholder for its menu, and the field for its name. */
  #seatRow(seat: number): HTMLElement {
    const label = this.#context.words.gettext("Name {number}", { number: seat + 1 });
    const field = h("input", { type: "text", maxlength: 100, "aria-label": label });
    field.onchange = () => this.#choose({ name: "name", value: field.value.trim(), seat });
    return h("div", "", h("p"), field);
  }

  /** One of Python's menus, for the whole game or for one `seat`. */
  #menu(choices: Menu, seat?: number): HTMLElement {
    const where = seat === undefined ? {} : { seat };
    return menu(choices, (value) => this.#choose({ name: choices.name, value, ...where }));
  }

  /** Queue a change. They go one at a time, as each makes the revision that the next must carry. */
  #choose(setting: Setting): void {
    this.#lastRequest = this.#lastRequest.then(() => this.#send(setting));
  }

  /** Ask Python for a change, and show why if it is refused. */
  async #send(setting: Setting): Promise<void> {
    const { refused, stale } = await this.#context.link.ask({ action: "setting", ...setting });
    const isName = setting.name === "name";
    if (isName && refused) this.#refusedSeat = setting.seat;
    else if (isName && setting.seat === this.#refusedSeat) this.#refusedSeat = undefined;
    // The reason for a refused name stays until that name is mended.
    if (refused) setText(this.#refusal, refused);
    else if (this.#refusedSeat === undefined) setText(this.#refusal, "");
    // Python's form may be unchanged while a control shows what was typed or chosen.
    if (refused || stale || isName) this.#shown = undefined;
    this.#render();
  }
}
