// Creatures from the command line: what is found, what may be stated, and what is warned of.
import assert from "node:assert/strict";
import test from "node:test";
import { Workspace, keyed } from "./support/workspace.mjs";

const walk = { loop: true, gait: { type: "walk" } };

for (const rig of ["builtin:horse", "builtin:bird", "builtin:spider", "builtin:humanoid"]) {
    test(`the anatomy that inspect gives for ${rig} changes no clip`, () => {
        const workspace = new Workspace();
        const { anatomy } = JSON.parse(workspace.run("inspect", rig, "--format", "json").stdout);
        const clips = [{}, { anatomy }].map((more) => {
            const spec = workspace.writeSpec({ ...walk, input_armature: rig, ...more });
            assert.equal(workspace.run("compile", spec, "out.glb", "--strict").status, 0);
            return workspace.read("out.glb");
        });
        assert.ok(clips[0].equals(clips[1]));
    });
}

test("a project states a rig's anatomy, and a mistake in it is placed there", () => {
    const workspace = new Workspace();
    const spec = workspace.writeSpec({ ...keyed({ 0: {}, 30: { Tail: { yaw: 20 } } }), input_armature: "builtin:spider" });
    assert.match(workspace.run("validate", spec).stderr, /the rig has no tail/);
    workspace.write("animspec.toml", '[rigs."builtin:spider".anatomy]\ntails = [["abdomen", "abdomen"]]\n');
    assert.equal(workspace.run("validate", spec).status, 0);
    workspace.write("animspec.toml", '[rigs."builtin:spider".anatomy]\ntails = [["abdomen", "sting"]]\n');
    assert.match(workspace.run("validate", spec).stderr, /animspec\.toml:\d+:.*unknown-bone/);
});

test("a horse's knee folds only backward, and its hock only forward", () => {
    for (const [bone, wrongWay] of [["leg_front_cannon_L", 70], ["leg_back_cannon_L", -70]]) {
        const verdicts = [wrongWay, -wrongWay].map((pitch) => {
            const workspace = new Workspace();
            const spec = { ...keyed({ 0: {}, 30: { [bone]: { pitch } } }), input_armature: "builtin:horse" };
            return /joint-limit.*the wrong way/.test(workspace.run("validate", workspace.writeSpec(spec)).stderr);
        });
        assert.deepEqual(verdicts, [true, false], String(bone));
    }
});
