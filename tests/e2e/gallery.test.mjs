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
