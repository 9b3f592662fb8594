import assert from "node:assert/strict";
import fs from "node:fs";
import test from "node:test";

import { Workspace } from "./support/workspace.mjs";

const starters = fs.readdirSync(new URL("../../specs", import.meta.url)).map((file) => file.replace(".spec.py", ""));

test("every starter gives a strictly valid clip under the new name", () => {
    const workspace = new Workspace();
    for (const starter of starters) assert.equal(workspace.run("new", `my "${starter}"`, "--from", starter).status, 0);
    assert.equal(workspace.run("new", "plain").status, 0);
    const result = workspace.run("validate", ".", "--strict", "--report", "report.json");
    assert.equal(result.status, 0, result.stderr);
    const report = workspace.read("report.json").toString();
    for (const starter of starters) assert.ok(report.includes(JSON.stringify(`my "${starter}"`)), starter);
});

test("a rig is named from the spec's folder, and nothing is overwritten", () => {
    const workspace = new Workspace();
    workspace.run("new", "first");
    workspace.run("compile", "first.spec.py", "hero.glb");
    assert.equal(workspace.run("new", "specs/mine", "--from", "walk", "--rig", "hero.glb").status, 0);
    const text = workspace.read("specs/mine.spec.py").toString();
    assert.match(text, /"input_armature": "\.\.\/hero\.glb"/);
    assert.equal(workspace.run("new", "specs/mine").status, 1);
    assert.equal(workspace.read("specs/mine.spec.py").toString(), text);
    assert.match(workspace.run("new", "other", "--from", "wlak").stderr, /did you mean "walk"/);
});
