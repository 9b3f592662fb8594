// The contact sheet and the animation, as the command writes them.
import assert from "node:assert/strict";
import test from "node:test";
import { Workspace, keyed } from "./support/workspace.mjs";

const raise = (pitch) => ({ ...keyed({ 0: {}, 60: { UpperArmL: { pitch } } }), fps: 30 });

function draw(animation, out, ...options) {
    const workspace = new Workspace();
    const result = workspace.run("preview", workspace.writeSpec(animation), "-o", out, ...options);
    assert.equal(result.status, 0, result.stderr);
    return workspace.read(out);
}

/** Each frame's delay, in hundredths of a second. */
function delaysOf(gif) {
    const delays = [];
    for (let at = 13 + 3 * 256; gif[at] !== 0x3b; at++) {
        if (gif[at] === 0x21 && gif[at + 1] === 0xf9) delays.push(gif.readUInt16LE(at + 4));
        at += gif[at] === 0x21 ? 2 : 11;
        while (gif[at] > 0) at += gif[at] + 1;
    }
    return delays;
}

test("a sheet is wide, follows the motion, and is the same every run", () => {
    const sheet = draw(raise(90), "a.png");
    assert.ok(sheet.readUInt32BE(16) >= 800);
    assert.ok(sheet.equals(draw(raise(90), "a.png")));
    assert.ok(!sheet.equals(draw(raise(20), "a.png")));
});

for (const fps of [5, 30, 120]) {
    test(`a GIF of two seconds at ${fps} fps lasts two seconds`, () => {
        const clip = { ...keyed({ 0: {}, [2 * fps]: { Head: { pitch: 20 } } }), fps };
        const delays = delaysOf(draw(clip, "a.gif", "--size", "64"));
        assert.ok(delays.length >= 20 && Math.min(...delays) >= 2);
        assert.equal(
            delays.slice(0, -1).reduce((sum, delay) => sum + delay),
            200,
        );
    });
}

test("frames, views and size choose what is drawn", () => {
    const gif = draw(raise(90), "a.gif", "--frames", "0,15,45", "--view", "back,top", "--size", "100x80");
    assert.deepEqual(delaysOf(gif), [50, 100, 50]);
    assert.equal(gif.readUInt16LE(6), 200);
});

test("a GIF says when it skips frames", () => {
    const workspace = new Workspace();
    const said = (spec) => workspace.succeed("preview", workspace.writeSpec(spec), "--size", "32", "-o", "a.gif").stderr;
    assert.match(said({ duration_frames: 800, loop: true }), /400 of the clip's 800 frames/);
    assert.equal(said({ duration_frames: 5 }), "");
});

test("a mistaken option is named, and the old picture stays", () => {
    const workspace = new Workspace();
    const spec = workspace.writeSpec(raise(90));
    workspace.write("a.png", "old");
    for (const [option, value, status, message] of /** @type {[string, string, number, RegExp][]} */ ([
        ["--frames", "0,61", 1, /no frame 61/],
        ["--frames", "many", 2, /--frames takes/],
        ["--view", "frnot", 2, /front/],
        ["--size", "0", 2, /--size takes/],
        ["--clip", "other", 1, /no clip "other"/],
    ])) {
        const result = workspace.run("preview", spec, "-o", "a.png", option, value);
        assert.equal(result.status, status, result.stderr);
        assert.match(result.stderr, message);
        assert.equal(workspace.read("a.png").toString(), "old");
    }
});

test("FILE#CLIP picks a clip, and a file may have that sign in its own name", () => {
    const workspace = new Workspace();
    assert.equal(workspace.run("compile", workspace.writeSpec({ ...raise(90), name: "up" }), "take#2.glb").status, 0);
    const preview = (input) => workspace.run("preview", input, "-o", "a.png", "--size", "32");
    assert.equal(preview("take#2.glb").status, 0);
    assert.equal(preview("take#2.glb#up").status, 0);
    assert.match(preview("take#2.glb#down").stderr, /no clip "down"/);
});

test("a GLB's warnings are printed, fail --strict and follow the project", () => {
    const workspace = new Workspace();
    const spec = workspace.writeSpec(keyed({ 0: {}, 20: { LowerLegR: { pitch: -90 } } }));
    assert.equal(workspace.run("compile", spec, "knee.glb").status, 0);
    const preview = (...options) => workspace.run("preview", "knee.glb", "-o", "a.png", "--size", "32", ...options);
    const strict = preview("--strict");
    assert.equal(strict.status, 1);
    assert.match(strict.stderr, /knee\.glb: warning\[joint-limit\]/);
    assert.ok(workspace.read("a.png").length > 0);
    assert.equal(preview().status, 0);
    workspace.write("animspec.toml", '[lint]\njoint-limit = "off"\n');
    assert.equal(preview("--strict").status, 0);
    workspace.write("animspec.toml", '[lint]\njoint-limit = "error"\n');
    assert.match(preview().stderr, /warning\[joint-limit\]/);
    workspace.write("animspec.toml", '[rigs."knee.glb"]\nbone_map = { Head = "absent" }\n');
    assert.match(preview().stderr, /animspec\.toml:2:.*unknown-bone/);
});

test("a spec's picture faces as the project says that its rig does", () => {
    const turned = draw({ ...raise(60), conventions: { forward: "-Z" } }, "a.png", "--size", "64");
    const workspace = new Workspace();
    workspace.write("animspec.toml", '[rigs."builtin:humanoid"]\nforward = "-Z"\n');
    assert.equal(workspace.run("preview", workspace.writeSpec(raise(60)), "-o", "a.png", "--size", "64").status, 0);
    assert.ok(workspace.read("a.png").equals(turned));
});

test("--rig is refused for a file that is no spec", () => {
    const result = new Workspace().run("preview", "a.glb", "--rig", "builtin:spider", "-o", "a.png");
    assert.equal(result.status, 2);
    assert.match(result.stderr, /--rig is for specs/);
});

test("inspect lists the volumes, and --volumes draws them", () => {
    const workspace = new Workspace();
    const { volumes } = JSON.parse(workspace.succeed("inspect", "builtin:humanoid", "--format", "json").stdout);
    const head = volumes.parts.find((part) => part.bone === "Head");
    assert.ok(volumes.measured && volumes.mass > 45 && volumes.mass < 100);
    assert.ok(Math.abs(volumes.parts.reduce((sum, part) => sum + part.mass, 0) - volumes.mass) < 0.01);
    assert.ok(head.region === "head" && Math.abs(head.centre[2] - 1.68) < 0.03 && Math.abs(head.size[0] - 0.245) < 0.03);
    assert.match(workspace.succeed("inspect", "builtin:humanoid").stdout, /\nHead +head +0, /);
    for (const out of ["a.png", "a.gif"])
        assert.ok(!draw(raise(90), out, "--size", "64", "--volumes").equals(draw(raise(90), out, "--size", "64")));
});
