/** The view's words in the reader's language. Each message is written whole, in English. */

/** A message whose wording depends on a count. */
interface Plural {
  forms: string[];
  /** A digit for each count from 0 to 199: the index of the form that it takes. */
  form_by_count: string;
}

/** The widget's `words` trait. English has no messages. */
export interface Catalogue {
  language: string;
  /** The name of each language that can be chosen, by its code. */
  names: Record<string, string>;
  /** Translations by English text. A context stands before the text, with a `|` between them. */
  messages: Record<string, string>;
  /** Translations by English singular. */
  plurals: Record<string, Plural>;
}

/** What fills each of a message's places, such as `{name}`. */
type Places = Record<string, string | number>;

const ENGLISH: Catalogue = { language: "en", names: {}, messages: {}, plurals: {} };

/** Looks messages up in the catalogue that the widget holds now. */
export class Words {
  #model: { get(name: "words"): Partial<Catalogue> | undefined };

  constructor(model: { get(name: "words"): Partial<Catalogue> | undefined }) {
    this.#model = model;
  }

  get catalogue(): Catalogue {
    return { ...ENGLISH, ...this.#model.get("words") };
  }

  /** Translate a message, and fill its places. */
  gettext(message: string, places: Places = {}): string {
    return fill(this.catalogue.messages[message] ?? message, places);
  }

  /** Translate a message that has several meanings. `context` says which one is meant. */
  pgettext(context: string, message: string, places: Places = {}): string {
    return fill(this.catalogue.messages[`${context}|${message}`] ?? message, places);
  }

  /** Translate a message whose wording depends on a count, which fills the place `{count}`. */
  ngettext(singular: string, plural: string, count: number, places: Places = {}): string {
    const english = count === 1 ? singular : plural;
    const translated = this.catalogue.plurals[singular];
    const text = translated ? formFor(translated, count) : english;
    return fill(text, { ...places, count });
  }
}

/** Mark a constant for the catalogues and return it unchanged. `gettext` translates it later. */
export function gettext_noop(message: string): string {
  return message;
}

/** Return the form that a count takes. Past 100, only its last two digits matter. */
function formFor({ forms, form_by_count }: Plural, count: number): string {
  const likeCount = count < 100 ? count : 100 + (count % 100);
  return forms[Number(form_by_count[likeCount])] ?? "";
}

/** Return a text with each `{place}` replaced by its value. */
function fill(text: string, places: Places): string {
  return text.replace(/\{(\w+)\}/g, (place, name) => `${places[name] ?? place}`);
}
