import assert from "node:assert/strict";
import { EventEmitter } from "node:events";
import { afterEach, beforeEach, mock, test } from "node:test";
import { Link } from "../../src/bridge/link";
import { Scenes } from "../../src/bridge/scenes";

beforeEach(() => mock.timers.enable({ apis: ["setTimeout"] }));
afterEach(() => mock.timers.reset());

/** A widget's model, with the test in Python's place. */
class Model extends EventEmitter {
  scene = { revision: 1, actions: [] };
  recovery = "To go on, run this cell again.";
  sent = [];

  get(name) {
    return this[name];
  }
  send(message) {
    this.sent.push(message);
  }
  publish() {
    this.scene = { ...this.scene, revision: this.scene.revision + 1 };
    this.emit("change:scene");
  }
  answer(at, fields = {}) {
    this.emit("msg:custom", { ticket: this.sent[at].ticket, ...fields });
  }
}

function connect(model = new Model(), state = "busy") {
  const closing = new AbortController();
  const [warnings, lost] = [[], []];
  const kernel = { state, markUnsaved() {} };
  const link = new Link(model, new Scenes(model, closing.signal), kernel, closing.signal, (text) =>
    lost.push(text),
  );
  link.onWarning = (text) => warnings.push(text);
  return { model, link, warnings, closing, kernel, lost };
}

test("a request goes flat, with a ticket and the scene's revision", () => {
  const { model, link } = connect();
  model.publish();
  link.ask({ action: "take", step: 4, seat: 1 });
  const { ticket, ...rest } = model.sent[0];
  assert.match(ticket, /^\w+$/);
  assert.deepEqual(rest, { revision: 2, action: "take", step: 4, seat: 1 });
});

test("an empty answer may come as a trait, and counts only for its own ticket", async () => {
  const { model, link, warnings } = connect();
  const answer = link.ask({ action: "undo" });
  for (const ticket of ["another view's", model.sent[0].ticket]) {
    assert.deepEqual(warnings, []);
    model.done = ticket;
    model.emit("change:done");
  }
  assert.deepEqual(await answer, {});
});

test("a refusal is returned and shown, until a request succeeds", async () => {
  const { model, link, warnings } = connect();
  const first = link.ask({ action: "undo" });
  model.answer(0, { refused: "No." });
  assert.deepEqual(await first, { refused: "No." });
  link.ask({ action: "hint" });
  model.answer(1);
  assert.deepEqual(warnings, ["No.", ""]);
});

test("answers find their requests in any order", async () => {
  const { model, link } = connect();
  const first = link.ask({ action: "undo" });
  model.publish();
  const second = link.ask({ action: "hint" });
  model.answer(1, { stale: true });
  model.answer(0);
  assert.deepEqual([await first, await second], [{}, { stale: true }]);
});

test("a view ignores the answer to another view", () => {
  const one = connect();
  const two = connect(one.model);
  one.link.ask({ action: "undo" });
  two.link.ask({ action: "undo" });
  one.model.answer(1, { refused: "No." });
  assert.deepEqual([one.warnings, two.warnings], [[], ["No."]]);
});

test("a second request at an unanswered revision is not sent", async () => {
  const { model, link } = connect();
  link.ask({ action: "undo" });
  const second = link.ask({ action: "undo" });
  assert.equal(model.sent.length, 1);
  assert.deepEqual(await second, { stale: true });
});

test("after two silent seconds Python is called busy, and may be asked again", () => {
  const { model, link, warnings } = connect();
  link.ask({ action: "undo" });
  mock.timers.tick(1999);
  assert.deepEqual(warnings, []);
  mock.timers.tick(1);
  assert.match(warnings[0], /Python is busy/);
  link.ask({ action: "undo" });
  assert.equal(model.sent.length, 2);
});

test("a late answer takes the warning away", () => {
  const { model, link, warnings } = connect();
  link.ask({ action: "undo" });
  mock.timers.tick(2000);
  model.answer(0);
  mock.timers.tick(60_000);
  assert.deepEqual(warnings.slice(1), [""]);
});

test("progress and new scenes each give Python six more seconds", () => {
  const { model, link, warnings } = connect();
  const progress = [];
  link.onProgress = (fraction) => progress.push(fraction);
  link.ask({ action: "review" });
  model.emit("msg:custom", { progress: 0 });
  mock.timers.tick(5999);
  model.publish();
  mock.timers.tick(5999);
  assert.deepEqual([progress, warnings], [[0], []]);
  mock.timers.tick(1);
  assert.match(warnings[0], /Python is busy/);
});

test("with no kernel, the warning says to run the cell again", async () => {
  const { model, link, warnings } = connect();
  model.send = () => {
    throw new Error("Cannot send");
  };
  assert.deepEqual(await link.ask({ action: "undo" }), { stale: true });
  assert.match(warnings[0], /has stopped.*run this cell again/);
});

test("a request is sent again when the connection returns", () => {
  const { model, link, kernel, warnings } = connect(new Model(), "offline");
  link.ask({ action: "undo" });
  mock.timers.tick(2000);
  assert.match(warnings[0], /connection to Python is down/);
  kernel.state = "ready";
  kernel.onChange();
  assert.deepEqual(model.sent, [model.sent[0], model.sent[0]]);
});

test("a lost kernel is told without a click, but an exported page waits for one", () => {
  assert.match(connect(new Model(), "gone").lost[0], /run this cell again/);
  const { link, lost, warnings } = connect(new Model(), "exported");
  link.ask({ action: "undo" });
  assert.deepEqual(lost, []);
  assert.match(warnings[0], /open the notebook in Jupyter/);
});

test("a closed view leaves no listener and no timer", () => {
  const { model, link, warnings, closing } = connect();
  link.ask({ action: "undo" });
  closing.abort();
  mock.timers.tick(60_000);
  assert.deepEqual([model.eventNames(), warnings], [[], []]);
});
