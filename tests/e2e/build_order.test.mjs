// Specs that read what the same build writes.
import assert from "node:assert/strict";
import fs from "node:fs";
import test from "node:test";
import { Project, lean } from "./support/project.mjs";

/** a plays b's output, which plays the bundle of c. */
function chain() {
    const project = new Project(1, '[[bundle]]\nspecs = ["specs/c.spec.py"]\nout = "all.glb"\n');
    project.spec("a", { source: "out/b.glb" });
    project.spec("b", { source: "all.glb#c" });
    project.spec("c", lean(10));
    return project;
}

const assertFresh = (project) => project.succeed("diff", "out/a.glb", "all.glb", "--tolerance", "1");

test("one build brings a chain of generated sources up to date", () => {
    const project = chain();
    const { stdout, stderr } = project.succeed("build", "--strict");
    assert.doesNotMatch(stdout + stderr, /failed|error/);
    assert.match(stdout, /\[5\/5\]/);
    assertFresh(project);
    project.spec("c", lean(40));
    assert.equal(project.build(["--dry-run"]).summary.would_build, 4);
    assert.deepEqual(project.rebuilt(), ["a", "b", "c"]);
    assertFresh(project);
    assert.deepEqual(project.rebuilt(), []);
});

test("an output that comes out the same rebuilds nothing after it", () => {
    const project = chain();
    project.build();
    project.spec("c", lean(10), "# The same motion.");
    assert.deepEqual(project.rebuilt(), ["c"]);
});

test("a spec or a shard brings along what it reads", () => {
    for (const options of [["--spec", "specs/a.spec.py"], ["--shard", "1/5"]]) {
        const project = chain();
        assert.deepEqual(project.rebuilt(...options), ["a", "b"]);
        project.spec("c", lean(40));
        assert.deepEqual(project.rebuilt(...options), ["a", "b"]);
        assertFresh(project);
    }
});

test("a rig may be generated, and reached through a link", () => {
    const project = new Project(1);
    fs.symlinkSync("out/c0.glb", project.at("linked.glb"));
    project.spec("a", { input_armature: "linked.glb", source: "#c0" });
    for (const pitch of [10, 40]) {
        project.spec("c0", lean(pitch));
        project.build(["--strict"]);
        const text = project.read("out/a.glb");
        project.build(["--force"]);
        assert.deepEqual(project.read("out/a.glb"), text);
    }
});

test("nothing is built on the old output of a spec that fails", () => {
    const project = chain();
    project.build();
    const before = project.contents();
    project.spec("a", { source: "out/b.glb", fps: 60 });
    project.spec("b", { source: "all.glb#misspelt" });
    assert.match(project.build([], 1).diagnostics[0].message, /"out\/b.glb", which failed to build/);
    assert.deepEqual(project.contents(), before);
});

test("outputs that are made from each other are an error", () => {
    const project = new Project(2);
    project.build();
    project.spec("c0", { source: "out/c1.glb" });
    project.spec("c1", { source: "out/c0.glb" });
    const report = project.build([], 1);
    assert.equal(report.summary.failed, 2);
    assert.ok(report.diagnostics.some((item) => /cycle/.test(item.help)));
});

test("an output that no spec makes any more is not used in silence", () => {
    const project = new Project(1);
    project.spec("a", { source: "out/c0.glb" });
    project.build(["--strict"]);
    fs.rmSync(project.at("specs/c0.spec.py"));
    assert.match(project.build(["--strict"], 1).diagnostics[0].message, /"out\/c0.glb", which none of its specs makes/);
});
