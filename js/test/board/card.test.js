import assert from "node:assert/strict";
import { test } from "node:test";
import { cardName } from "../../src/board/card";
import { Words } from "../../src/bridge/words";

test("a card is named as it is spoken", () => {
  const names = ["KH", "10S", "AC"].map((card) => cardName(new Words(new Map()), card));
  assert.deepEqual(names, ["King of hearts", "10 of spades", "Ace of clubs"]);
});
