import assert from "node:assert/strict";
import { beforeEach, test } from "node:test";
import { Words } from "../../src/bridge/words";
import { Preferences } from "../../src/ui/preferences";

const BY_RANK = ["2H", "5S", "9C", "10D", "KC"];

beforeEach(() => {
  const stored = new Map();
  globalThis.window = new EventTarget();
  globalThis.localStorage = {
    getItem: (key) => stored.get(key) ?? null,
    setItem: (key, value) => stored.set(key, value),
  };
});

function open() {
  return new Preferences({ classList: { toggle() {} } }, new AbortController().signal);
}

test("a hand is sorted by suit at first, with black and red in turn", () => {
  assert.deepEqual(open().sorted(BY_RANK), ["9C", "KC", "10D", "5S", "2H"]);
});

test("sorting by rank keeps Python's order", () => {
  const preferences = open();
  preferences.choose("sort", "By rank");
  assert.deepEqual(preferences.sorted(BY_RANK), BY_RANK);
});

test("a choice holds for other tables, open now or later", () => {
  const [one, two] = [open(), open()];
  one.choose("speed", "Instant");
  assert.deepEqual([two.tempo, open().tempo], [0, 0]);
});

test("without storage, a choice holds for its own table", () => {
  globalThis.localStorage = undefined;
  const preferences = open();
  preferences.choose("speed", "Instant");
  assert.deepEqual([preferences.tempo, open().tempo], [0, 1]);
});

test("damaged storage gives the defaults", () => {
  localStorage.setItem("crazy8-display", "{speed");
  const values = open()
    .menus(new Words(new Map()))
    .map(({ value }) => value);
  assert.deepEqual(values, ["Normal", "By suit", "Two colours", "Until a choice"]);
});
