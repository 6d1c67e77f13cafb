// The site's own module gives the hashes that are pinned for the desktop.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { hash, initSync } from "../dist/surefoot.js";

const read = (path) => readFileSync(new URL(path, import.meta.url));
initSync({ module: read("../dist/surefoot_bg.wasm") });
const pins = String(read("../../../tests/scenes/hashes.txt")).trim().split(/\r?\n/).map((line) => line.split(" "));

for (const controller of ["rays", "shape-cast", "climb"]) {
  test(`${controller} gives its pinned hash on every bundled scene`, (context) => {
    const own = pins.filter(([, name]) => name === controller);
    assert.notEqual(own.length, 0);
    const differing = own.filter(([scene, , pinned]) => hash(scene, controller) !== pinned);
    assert.deepEqual(differing.map(([scene]) => scene), []);
    context.diagnostic(`${own.length} scenes`);
  });
}
