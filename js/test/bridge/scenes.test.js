import assert from "node:assert/strict";
import { EventEmitter } from "node:events";
import { test } from "node:test";
import { Scenes } from "../../src/bridge/scenes";

/** A view's scenes, and a function by which the test publishes a private scene as Python would. */
function open() {
  const model = new EventEmitter();
  let standIn = { revision: -1 };
  model.get = () => standIn;
  const publish = (revision) => {
    model.emit("msg:custom", { scene: { revision } });
    standIn = { revision: -revision };
    model.emit("change:scene");
  };
  return { scenes: new Scenes(model, new AbortController().signal), publish };
}

test("a view shows a private scene only if it came after the view's first request", () => {
  const { scenes, publish } = open();
  publish(2);
  scenes.allowPrivate();
  assert.equal(scenes.current.revision, -2);
  publish(3);
  assert.equal(scenes.current.revision, 3);
});
