import assert from "node:assert/strict";
import { test } from "node:test";
import { Words } from "../../src/bridge/words";

const wordsOf = (catalogue) => new Words(new Map([["words", catalogue]]));

test("a message with no translation is in English, with its places filled", () => {
  const words = wordsOf({ language: "en" });
  assert.equal(words.gettext("Hand of {name}", { name: "{name} $&" }), "Hand of {name} $&");
  assert.equal(words.ngettext("{count} card", "{count} cards", 0), "0 cards");
});

test("a context tells two meanings apart", () => {
  const words = wordsOf({ messages: { Back: "Dos", "button|Back": "Retour" } });
  assert.deepEqual([words.gettext("Back"), words.pgettext("button", "Back")], ["Dos", "Retour"]);
});

test("a large count takes the form of one with the same last two digits", () => {
  const form_by_count = "0".repeat(101).concat("1").padEnd(200, "0");
  const words = wordsOf({ plurals: { card: { forms: ["usual", "odd"], form_by_count } } });
  const forms = [1, 101, 102, 1001].map((count) => words.ngettext("card", "cards", count));
  assert.deepEqual(forms, ["usual", "odd", "usual", "odd"]);
});
