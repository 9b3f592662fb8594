// What --compress writes is small, and is as good an input as any other file. engines.test.mjs plays it.
import assert from "node:assert/strict";
import path from "node:path";
import test from "node:test";
import { jsonOf, packGlb, plant } from "./support/rigs.mjs";
import { Workspace, assertValid, keyed, projectRoot } from "./support/workspace.mjs";

const librarySpec = (name) => path.join(projectRoot, `specs/${name}.spec.py`);
const dataBytes = (glb) => jsonOf(glb).buffers[0].byteLength;

test("a compressed clip is smaller, says what it needs, and serves as a source", () => {
    const workspace = new Workspace();
    const run = (...args) => workspace.succeed("compile", librarySpec("run"), ...args, "--no-mesh");
    run("dense.glb", "--tolerance", "0");
    run("plain.glb", "--tolerance", "1", "--optimize");
    run("small.glb", "--tolerance", "1", "--compress");
    assert.ok(dataBytes(workspace.read("small.glb")) < 0.6 * dataBytes(workspace.read("plain.glb")));
    assert.deepEqual(jsonOf(workspace.read("small.glb")).extensionsRequired, ["EXT_meshopt_compression"]);
    workspace.succeed("diff", "dense.glb", "small.glb", "--tolerance", "1");

    const head = (file) => JSON.parse(workspace.succeed("sample", file, "--frames", "7", "--format", "json").stdout).frames[0].bones.Head;
    const [wanted, found] = ["dense.glb", workspace.writeSpec({ source: "small.glb" })].map((file) => head(file).position);
    assert.ok(Math.hypot(...wanted.map((own, axis) => own - found[axis])) < 0.002, `${wanted} and ${found}`);
});

test("compiling in place again keeps the other clips, and does not grow the file", async () => {
    const workspace = new Workspace();
    const add = (name) => workspace.succeed("compile", librarySpec(name), "hero.glb", "hero.glb", "--compress");
    workspace.succeed("compile", librarySpec("nod"), "hero.glb", "--compress");
    workspace.write("nod.glb", workspace.read("hero.glb"));
    add("wave");
    const once = workspace.read("hero.glb");
    add("wave");
    await assertValid(workspace.read("hero.glb"));
    assert.equal(dataBytes(workspace.read("hero.glb")), dataBytes(once));
    workspace.succeed("diff", "nod.glb", "hero.glb", "--clip", "nod", "--tolerance", "0.001");
});

test("an engine with no decoder is refused", () => {
    const result = new Workspace().run("compile", librarySpec("nod"), "out.glb", "--compress", "--target", "godot");
    assert.notEqual(result.status, 0);
    assert.match(result.stderr, /compress/);
});

test("broken JSON in a clip that is only carried along is still the rig's error", () => {
    const workspace = new Workspace();
    const spec = keyed({ 0: {}, 9: {} });
    const whole = packGlb({ ...plant(), animations: [{ name: "old", channels: [], samplers: [], extras: [1, 20] }] });
    for (const broken of ["[1,,2]", "[1 20]", "[1,20}", '["\\q"]', "[tru1]"]) {
        const result = workspace.tryCompile(spec, Buffer.from(whole.toString("latin1").replace("[1,20]}", `${broken}}`), "latin1"));
        assert.match(result.stderr, /invalid-rig[^]*JSON/, broken);
    }
});
