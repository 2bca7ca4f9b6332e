import assert from "node:assert/strict";
import { test } from "node:test";
import { Words } from "../../src/bridge/words";
import { nextSteps } from "../../src/table/ending";

function steps(actions, { sheet = null, hand_limits = [], people = [0], ends_match = false } = {}) {
  const seating = { hand_limit: 8, names: ["Ann", "Fox", "Bob"] };
  return nextSteps(
    new Words(new Map()),
    { actions, sheet, seating, ends_match },
    { hand_limits, people },
  );
}

test("only the actions on offer get a button", () => {
  const labels = steps(["move", "review", "replay", "deal"]).map(({ label }) => label);
  assert.deepEqual(labels, ["Play again", "Replay", "Review"]);
});

test("in a lesson, Play again resets the position", () => {
  assert.deepEqual(steps(["reset"], { hand_limits: [12] }), [
    { label: "Play again", request: { action: "reset" } },
  ]);
});

test("a lower hand limit is harder", () => {
  assert.deepEqual(steps(["deal"], { hand_limits: [12, 7] }).slice(1), [
    { label: "Easier: limit 12", request: { action: "deal", hand_limit: 12 } },
    { label: "Harder: limit 7", request: { action: "deal", hand_limit: 7 } },
  ]);
});

test("a match names its next game, until it is won", () => {
  const again = (result) => steps(["deal"], { sheet: { rows: [[9, 0]], result } })[0].label;
  assert.equal(again(""), "Play again: game 2");
  assert.equal(again("You win the match"), "Play again");
});

test("a deal that would end the match is not its next game", () => {
  const sheet = { rows: [[9, 0]], result: "" };
  assert.equal(steps(["deal"], { sheet, ends_match: true })[0].label, "Play again");
});

test("each person has a review", () => {
  assert.deepEqual(steps(["review"], { people: [0, 2] }), [
    { label: "Review Ann", request: { action: "review", seat: 0 } },
    { label: "Review Bob", request: { action: "review", seat: 2 } },
  ]);
});
