// What a build system relies on.
import assert from "node:assert/strict";
import fs from "node:fs";
import test from "node:test";
import { Workspace, compile, keyed } from "./support/workspace.mjs";

const nod = keyed({ 0: {}, 20: { Head: { pitch: 20 } } });
const misspelt = keyed({ 0: {}, 20: { UperArmL: { pitch: 20 } } });

test("the same spec gives the same bytes, in any folder", async () => {
    const spec = { ...nod, procedural_layers: [{ type: "noise", target: "Chest", axis: "all" }] };
    assert.ok((await compile(spec)).equals(await compile(spec)));
});

test("success exits with 0", () => {
    const workspace = new Workspace();
    assert.equal(workspace.tryCompile(nod).status, 0);
    assert.equal(workspace.run("--help").status, 0);
    assert.match(workspace.run("--version").stdout, /\d+\.\d+\.\d+/);
});

test("a bad spec, rig or output exits with 1 and says why", () => {
    const workspace = new Workspace();
    const failures = {
        "unknown-bone": workspace.tryCompile(misspelt),
        "python-error": workspace.run("compile", workspace.write("bad.spec.py", "1 / 0\n"), "out.glb"),
        "rig-not-found": workspace.tryCompile({ ...nod, input_armature: "absent.glb" }),
        "invalid-rig": workspace.tryCompile(nod, Buffer.from("no rig at all")),
        "write-failed": workspace.run("compile", workspace.writeSpec(nod), "clip.spec.py/out.glb"),
    };
    for (const [code, { status, stderr }] of Object.entries(failures)) {
        assert.equal(status, 1, stderr);
        assert.ok(stderr.includes(`error[${code}]`), stderr);
    }
    assert.match(failures["unknown-bone"].stderr, /clip\.spec\.py:2:\d+.*did you mean "UpperArmL"/s);
});

test("wrong usage exits with 2", () => {
    const workspace = new Workspace();
    const spec = workspace.writeSpec(nod);
    const usages = [["frobnicate"], ["compile"], ["compile", spec, "out.glb", "--no-such-option"]];
    for (const usage of usages) assert.equal(workspace.run(...usage).status, 2, usage.join(" "));
});

test("a failed run leaves the old output, and nothing else", async () => {
    const workspace = new Workspace();
    const old = await workspace.outputOf(workspace.tryCompile(nod));
    assert.equal(workspace.tryCompile(misspelt).status, 1);
    assert.ok(workspace.read("out.glb").equals(old));
    assert.deepEqual(fs.readdirSync(workspace.folder).sort(), ["clip.spec.py", "out.glb"]);
});

test("no output takes the name of a spec, a rig or a project file", () => {
    const workspace = new Workspace();
    const spec = workspace.writeSpec({ duration_frames: 1 });
    const mistakes = [
        ["compile", spec, "animspec.toml"],
        ["compile", spec, "out.glb", "--depfile", "other.spec.py"],
        ["compile", spec, "out.glb", "--report", "hero.blend"],
        ["build", "--depfile", "hero.VRM"],
    ];
    for (const command of mistakes) {
        workspace.write(command.at(-1), "# mine");
        assert.equal(workspace.run(...command).status, 2, command.join(" "));
        assert.equal(workspace.read(command.at(-1)).toString(), "# mine");
    }
});

test("a depfile overwrites neither the rig nor the project's file", () => {
    const workspace = new Workspace();
    const spec = workspace.writeSpec(nod);
    assert.equal(workspace.run("compile", spec, "hero.glb").status, 0);
    workspace.write("animspec.toml", '[build]\nrig = "hero.glb"\n');
    for (const input of ["hero.glb", "animspec.toml"]) {
        const before = workspace.read(input);
        assert.equal(workspace.run("compile", spec, "out.glb", "--depfile", input).status, 2);
        assert.ok(workspace.read(input).equals(before));
    }
});
