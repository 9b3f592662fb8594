// What the project ships compiles to valid glTF that moves.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import test from "node:test";
import { play } from "./support/player.mjs";
import { Workspace, compile, keyed, projectRoot } from "./support/workspace.mjs";

function specsUnder(folder) {
    return fs.readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
        const file = path.join(folder, entry.name);
        if (entry.isDirectory()) return specsUnder(file);
        return file.endsWith(".spec.py") ? [file] : [];
    });
}

const specs = specsUnder(path.join(projectRoot, "specs"));

test("the library has specs", () => assert.ok(specs.length > 0));

for (const spec of specs) {
    test(`${path.relative(projectRoot, spec)} passes the Khronos validator and plays`, async () => {
        const workspace = new Workspace();
        const { clip } = await play(await workspace.outputOf(workspace.run("compile", spec, "out.glb", "--strict")));
        assert.ok(clip.duration > 0);
        assert.ok(clip.tracks.some((track) => track.times.length > 2));
    });
}

for (const rig of ["humanoid", "quadruped", "spider", "horse", "bird", "snake"]) {
    test(`builtin:${rig} passes the Khronos validator, with and without its mannequin`, async () => {
        const spec = { ...keyed({ 0: {}, 10: { head: { pitch: 20 } } }), input_armature: `builtin:${rig}` };
        const whole = await play(await compile(spec));
        assert.ok(whole.json.nodes.some((node) => "mesh" in node && "skin" in node));
        const bare = await play(await compile(spec, null, "--no-mesh"));
        assert.equal(bare.json.meshes, undefined);
        assert.equal(bare.clip.duration, whole.clip.duration);
    });
}

test("sitting down, sitting and standing up lead into each other", () => {
    const hipsOf = (name, frame) => {
        const spec = path.join(projectRoot, "specs", `${name}.spec.py`);
        const { stdout } = new Workspace().run("sample", spec, "--frames", String(frame), "--bones", "Hips", "--format", "json");
        return JSON.parse(stdout).frames[0].bones.Hips.position;
    };
    const assertNear = (one, other) => assert.ok(Math.hypot(...one.map((value, axis) => value - other[axis])) < 0.01, `${one} and ${other}`);
    assertNear(hipsOf("sit_down", 46), hipsOf("sit_idle", 0));
    assertNear(hipsOf("sit_idle", 0), hipsOf("stand_up", 0));
    assertNear(hipsOf("stand_up", 40), hipsOf("sit_down", 0));
});
