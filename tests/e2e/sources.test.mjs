import assert from "node:assert/strict";
import test from "node:test";
import { jsonOf } from "./support/rigs.mjs";
import { Project, lean } from "./support/project.mjs";
import { assertValid } from "./support/workspace.mjs";

const clipNames = (glb) => jsonOf(glb).animations.map((clip) => clip.name);

test("an edit to a source rebuilds all that is made from it", () => {
    const project = new Project(2);
    project.spec("middle", { source: "c0.spec.py" });
    project.spec("top", { source: "middle.spec.py" });
    assert.equal(project.rebuilt().length, 4);
    project.spec("c0", lean(40));
    assert.deepEqual(project.rebuilt(), ["c0", "middle", "top"]);
    assert.equal(project.run("compile", "specs/top.spec.py", "top.glb", "--depfile", "top.d").status, 0);
    assert.match(project.read("top.d").toString(), /c0\.spec\.py/);
});

test("a cycle of sources fails a parallel build, and no other spec", () => {
    const project = new Project(1);
    for (let i = 0; i < 4; ++i) project.spec(`ring${i}`, { source: `ring${(i + 1) % 4}.spec.py` });
    const report = project.build(["-j", "4"], 1);
    assert.match(report.diagnostics[0].message, /ring0.* -> .*ring1.* -> .*ring2.* -> .*ring3.* -> .*ring0/);
    assert.ok(project.has("out/c0.glb"));
});

test("a target and a rest clip reach single clips and bundles, and count as settings", async () => {
    const project = new Project(0, 'target = "godot"\n[[bundle]]\nspecs = ["specs/*.spec.py"]\nout = "out/all.glb"\n');
    project.spec("lean", { ...lean(20), additive: { reference: "at30" } });
    project.spec("sway", { ...lean(0), loop: true });
    project.build();
    assert.deepEqual(clipNames(project.read("out/sway.glb")), ["sway-loop"]);
    assert.equal(project.rebuilt("--rest-clip").length, 2);
    assert.deepEqual(clipNames(project.read("out/sway.glb")), ["sway-loop", "RESET"]);
    assert.deepEqual(clipNames(project.read("out/all.glb")), ["lean", "sway-loop", "RESET"]);
    for (const target of ["three", "bevy", "unity"]) {
        assert.equal(project.rebuilt("--rest-clip", "--target", target).length, 2);
        assert.deepEqual(clipNames(project.read("out/all.glb")), ["lean", "sway", "RESET"]);
        await assertValid(project.read("out/all.glb"));
    }
});
