// sample, decompile, guide and the tutorial.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import test from "node:test";
import { withFace } from "./support/faces.mjs";
import { humanoid, packGlb, plant } from "./support/rigs.mjs";
import { Workspace, keyed, projectRoot } from "./support/workspace.mjs";

function succeed(workspace, ...args) {
    const result = workspace.run(...args);
    assert.equal(result.status, 0, `${args.join(" ")}: ${result.stderr}${result.stdout}`);
    return result.stdout;
}

const bonesAt = (workspace, file, frame, ...more) =>
    JSON.parse(succeed(workspace, "sample", file, "--frames", String(frame), "--format", "json", ...more)).frames[0].bones;
const librarySpec = (name) => path.join(projectRoot, `specs/${name}.spec.py`);

function assertAlike(one, other, metres) {
    for (const [name, { position }] of Object.entries(one)) {
        const gap = Math.hypot(...position.map((own, axis) => own - other[name].position[axis]));
        assert.ok(name === "Root" || gap <= metres, `${name} is ${gap} m off`);
    }
}

for (const conventions of ['{"hip_height": 0.95}', '{"hip_height": 0.95, "flexion": "negative", "neutral": "rest"}']) {
    test(`a sampled pose, pasted into a spec, is that pose, under ${conventions}`, () => {
        const workspace = new Workspace();
        const head = `ANIMATION = {"duration_frames": 9, "conventions": ${conventions}, `;
        workspace.write("a.spec.py", `${head}"source": ${JSON.stringify(librarySpec("cross"))}}`);
        const pose = succeed(workspace, "sample", "a.spec.py", "--frames", "9");
        workspace.write("b.spec.py", `${head}"poses": {${pose}}, "phases": [{"frames": [0, 0], "pose": "frame_9"}]}`);
        assertAlike(bonesAt(workspace, "a.spec.py", 9), bonesAt(workspace, "b.spec.py", 0), 0.001);
    });
}

test("sample names a frame or a bone that is not there", () => {
    const workspace = new Workspace();
    assert.match(workspace.run("sample", librarySpec("nod"), "--frames", "99").stderr, /no frame 99[^]*0 to 30/);
    assert.match(workspace.run("sample", librarySpec("nod"), "--bones", "Haed").stderr, /did you mean "Head"/);
    assert.equal(workspace.run("sample", librarySpec("nod"), "--frames", "1.5").status, 2);
});

for (const [name, frames, wanted] of /** @type {[string, number[], RegExp][]} */ ([
    ["roll", [7, 19, 33], /"root_motion": "extract"/],
    ["uppercut", [5, 13, 30], /"shape": "fist"[^]*"name": "hit"/],
    ["walk", [3, 11, 22], /"loop": True[^]*contacts"/],
    ["quadruped_walk", [4, 17], /"input_armature": "clip.glb"[^]*"Tail2"/],
])) {
    test(`${name} is decompiled within the tolerance`, () => {
        const workspace = new Workspace();
        succeed(workspace, "compile", librarySpec(name), "clip.glb");
        succeed(workspace, "decompile", "clip.glb", "back.spec.py", "--tolerance", "8");
        assert.match(String(workspace.read("back.spec.py")), wanted);
        for (const frame of frames) assertAlike(bonesAt(workspace, "clip.glb", frame), bonesAt(workspace, "back.spec.py", frame, "--no-exec"), 0.0081);
    });
}

test("a loop whose ends are apart is decompiled with a remark that closes it", () => {
    const workspace = new Workspace();
    const sway = { ...keyed({ 0: {}, 30: { Spine: { pitch: 30 } }, 60: { Spine: { pitch: 5 } } }, "ease_in_out"), loop: true };
    succeed(workspace, "compile", workspace.writeSpec(sway), "clip.glb");
    succeed(workspace, "decompile", "clip.glb", "back.spec.py");
    const closed = String(workspace.read("back.spec.py")).replace('"_loop"', '"loop"').replace(/\{"frames": \[60, 60\].*/, "");
    assert.match(closed, /"loop": True/);
    workspace.write("closed.spec.py", closed);
    succeed(workspace, "validate", "--strict", "closed.spec.py");
});

test("decompile finds the poses, curves and morphs of a keyed clip, and replaces nothing", () => {
    const workspace = new Workspace();
    workspace.write("face.glb", packGlb(withFace(["Smile"])));
    const poses = { 0: {}, 14: { Spine: { pitch: 40 }, morphs: { Smile: 1 } }, 40: { Spine: { pitch: -20 }, morphs: { Smile: 0.2 } } };
    succeed(workspace, "compile", workspace.writeSpec(keyed(poses, "ease_in")), "face.glb", "clip.glb");
    succeed(workspace, "decompile", "clip.glb", "back.spec.py");
    const text = String(workspace.read("back.spec.py"));
    assert.deepEqual([...text.matchAll(/"frames": \[(\d+), \d+\], "pose"/g)].map((match) => Number(match[1])), [0, 14, 40]);
    assert.match(text, /"Spine": \{"pitch": 40\}[^]*"Smile": 1,[^]*"ease_in"/);
    assert.match(workspace.run("decompile", "clip.glb", "back.spec.py").stderr, /exists already/);
    assert.equal(String(workspace.read("back.spec.py")), text);
});

test("an optional bone is posed where a rig has it, and left out where it has not", () => {
    const workspace = new Workspace();
    workspace.write("plant.glb", packGlb(plant()));
    const spec = workspace.writeSpec({ ...keyed({ 0: {}, 30: { stalk: { pitch: 30 } } }), conventions: { optional_bones: ["stalk"] } });
    assert.equal(bonesAt(workspace, spec, 30, "--rig", "plant.glb").stalk.pitch, 30);
    succeed(workspace, "validate", spec, "--strict");
});

test("the guide's first spec suits its rig, whatever that is", () => {
    const workspace = new Workspace();
    const rigs = [workspace.write("plant.glb", packGlb(plant())), workspace.write("person.glb", packGlb(humanoid()))];
    for (const rig of [...rigs, "builtin:horse", "builtin:bird", "builtin:snake"]) {
        workspace.write("first.spec.py", succeed(workspace, "guide", "--rig", rig).split("```python\n")[1].split("```")[0]);
        succeed(workspace, "validate", "first.spec.py", "--rig", rig);
    }
});

test("the tutorial's commands give a bundle of its clips", () => {
    const workspace = new Workspace();
    const page = fs.readFileSync(path.join(projectRoot, "docs/tutorial.md"), "utf8");
    for (const [, kind, block] of page.matchAll(/```(sh|toml)\n([^`]*)```/g)) {
        if (kind === "toml") workspace.write("animspec.toml", block);
        for (const line of kind === "sh" ? block.trim().split("\n") : []) {
            const [command, ...args] = line.split(" ");
            if (command === "rm") fs.rmSync(path.join(workspace.folder, args[0]));
            else if (!args.includes("--watch")) succeed(workspace, ...args);
        }
    }
    const { clips } = JSON.parse(succeed(workspace, "inspect", "generated/hero.glb", "--format", "json"));
    assert.deepEqual(clips.map(({ name }) => name).filter((name) => name !== "mannequin"), ["idle", "punch", "run"]);
});

test("the gallery shows every clip of the library", () => {
    const gallery = fs.readFileSync(path.join(projectRoot, "docs/gallery.md"), "utf8");
    for (const file of fs.readdirSync(path.join(projectRoot, "specs")).filter((name) => name.endsWith(".spec.py"))) {
        const picture = `images/gallery/${file.replace(".spec.py", ".png")}`;
        assert.ok(gallery.includes(picture) && fs.existsSync(path.join(projectRoot, "docs", picture)), file);
    }
});
