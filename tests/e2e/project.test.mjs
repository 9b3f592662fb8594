// What animspec.toml does to the commands that take single specs.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import test from "node:test";
import { humanoid, packGlb, plant } from "./support/rigs.mjs";
import { Workspace, keyed } from "./support/workspace.mjs";

const nod = keyed({ 0: { Head: { pitch: 0 } }, 30: { Head: { pitch: 40 } } }, "ease_in_out");
const backwardKnee = keyed({ 0: { LowerLegL: { pitch: -70 } }, 10: { LowerLegL: { pitch: -70 } } });

function inProject(toml) {
    const workspace = new Workspace();
    workspace.write("hero.glb", packGlb(humanoid()));
    workspace.write("animspec.toml", toml);
    return workspace;
}

function compiled(toml, animation, ...options) {
    const workspace = inProject(toml);
    return workspace.outputOf(workspace.tryCompile(animation, null, ...options));
}

test("rig, tolerance, mesh and optimize in [build] do what their options do", async () => {
    const plain = await compiled("", nod);
    for (const [line, ...options] of [
        ['rig = "hero.glb"', "--rig", "hero.glb"],
        ["tolerance = 0", "--tolerance", "0"],
        ["mesh = false", "--no-mesh"],
        ["optimize = true", "--optimize"],
    ]) {
        const output = await compiled(`[build]\n${line}\n`, nod);
        assert.ok(output.equals(await compiled("", nod, ...options)), line);
        assert.ok(!output.equals(plain), line);
    }
});

test("the command line beats the spec, which beats the project", async () => {
    const toml = '[build]\nrig = "hero.glb"\ntolerance = 0\n';
    const own = { ...nod, input_armature: "builtin:humanoid" };
    assert.ok((await compiled(toml, own, "--tolerance", "0.1")).equals(await compiled("", nod)));

    const strict = inProject("[build]\nstrict = true\n");
    const lenient = { ...backwardKnee, conventions: { strict: false } };
    assert.equal(strict.tryCompile(backwardKnee).status, 1);
    assert.equal(strict.tryCompile(lenient).status, 0);
    assert.equal(strict.tryCompile(lenient, null, "--strict").status, 1);
});

test("validate judges each spec of a folder by its nearest project", () => {
    const workspace = inProject('[lint]\njoint-limit = "error"\n');
    fs.mkdirSync(path.join(workspace.folder, "inner"));
    workspace.write("inner/animspec.toml", '[lint]\njoint-limit = "off"\n');
    workspace.write("inner/clip.spec.py", workspace.read(workspace.writeSpec(backwardKnee)));
    const result = workspace.run("validate", ".", "--format", "json");
    const found = JSON.parse(result.stdout).diagnostics.filter((item) => item.code === "joint-limit");
    assert.deepEqual(found.map((item) => [item.file, item.severity]), [["clip.spec.py", "error"]]);
    assert.equal(result.status, 1);
});

test("a rig's bone_map gives roles to a spec that has none", () => {
    const workspace = inProject('[build]\nrig = "plant.glb"\n[rigs."./plant.glb"]\nbone_map = { Head = "#1" }\n');
    workspace.write("plant.glb", packGlb(plant()));
    const result = workspace.tryCompile(nod, null, "--strict");
    assert.equal(result.status, 0, result.stderr);
    workspace.write("animspec.toml", '[build]\nrig = "plant.glb"\n[rigs."plant.glb"]\nbone_map = { Head = "none" }\n');
    assert.match(workspace.tryCompile(nod).stderr, /animspec\.toml:4:21: error\[unknown-bone\]/);
});

test("a mistake in the project file stops every command, at its line", () => {
    const workspace = inProject("[build]\nstrcit = true\n");
    const spec = workspace.writeSpec(nod);
    for (const command of [["compile", spec, "out.glb"], ["validate", spec], ["preview", spec, "-o", "out.png"]]) {
        const result = workspace.run(...command);
        assert.equal(result.status, 1, command[0]);
        assert.match(result.stderr, /animspec\.toml:2:1: error\[unknown-key\][^]*did you mean "strict"/);
    }
    assert.deepEqual(fs.readdirSync(workspace.folder).sort(), ["animspec.toml", "clip.spec.py", "hero.glb"]);
});
