// What `diff` sees beside the bones.
import assert from "node:assert/strict";
import test from "node:test";
import { addMesh } from "./support/faces.mjs";
import { packGlb, plantWithClip } from "./support/rigs.mjs";
import { Workspace } from "./support/workspace.mjs";

function mismatches(first, second) {
    const space = new Workspace();
    const rigWith = (clip) => packGlb(addMesh(plantWithClip("Sway", clip), "bloom", "petal", ["Open", "Wilt"]));
    const files = [first, second].map((clip, i) => space.write(`${i}.glb`, rigWith(clip)));
    const result = space.run("diff", ...files, "--format", "json");
    const found = JSON.parse(result.stdout).mismatches;
    assert.equal(result.status, found.length > 0 ? 1 : 0);
    return found.join("\n");
}

test("flags and events count", () => {
    const events = (frame, fps = 30) => ({ extras: { fps, events: [{ name: "hit", frame }] } });
    assert.match(mismatches({ extras: { loop: true } }, {}), /is a loop in "0.glb" and no loop in "1.glb"/);
    assert.match(mismatches({}, { extras: { additive: true } }), /is not additive/);
    assert.match(mismatches(events(6), events(15)), /"hit" at 0.2 s .* "hit" at 0.5 s/);
    assert.match(mismatches({}, events(6)), /no further event/);
    assert.equal(mismatches(events(6), events(12, 60)), "");
});

test("morph weights count, and are at rest where they are not keyed", () => {
    assert.match(mismatches({ weights: [0, 0, 0, 1] }, { weights: [0, 0, 0, 0.5] }), /morph "Wilt" of "bloom", at 1 s, 1 in .* 0.5 in/);
    assert.match(mismatches({}, { weights: [0.25, 0, 0, 0] }), /morph "Open"/);
    assert.equal(mismatches({ weights: [0, 0, 0, 0] }, {}), "");
});
