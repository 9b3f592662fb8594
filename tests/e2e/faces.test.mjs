// Morphs in poses, layers and sources, as three.js plays them.
import assert from "node:assert/strict";
import test from "node:test";
import { addMesh, avatar, detailedHumanoid, sceneOf, weightsOf, withFace } from "./support/faces.mjs";
import { humanoid, jsonOf, packGlb } from "./support/rigs.mjs";
import { Workspace, compile, keyed } from "./support/workspace.mjs";

const NAMES = ["Smile", "Brow_L", "Brow_R", "eyeBlinkLeft", "eyeBlinkRight"];
const FACE = withFace(NAMES, [0, 0.25, 0.25, 0, 0]);

const faces = (poses, curve) =>
    keyed(Object.fromEntries(Object.entries(poses).map(([frame, morphs]) => [frame, { morphs }])), curve);
const played = async (spec, rig = FACE, ...options) => weightsOf(await compile(spec, packGlb(rig), ...options));
const column = (at, target, last) => Array.from({ length: last + 1 }, (_, frame) => at(frame)[target]);

/** Compares as many weights as are wanted. The slack is that of the default tolerance. */
function assertWeights(found, wanted) {
    assert.ok(
        wanted.every((weight, i) => Math.abs(found[i] - weight) <= 0.0011),
        `[${found}] is not [${wanted}]`,
    );
}

function findings(spec, rig = FACE) {
    const result = new Workspace().tryCompile(spec, packGlb(rig), "--format", "json");
    return JSON.parse(result.stdout)
        .diagnostics.map(({ severity, code, message, help }) => `${severity}[${code}] ${message} | ${help}`)
        .join("\n");
}

/** A workspace in which `name`.glb is a spec's output. */
function holding(name, spec, rig = FACE, space = new Workspace()) {
    space.succeed("compile", space.writeSpec(spec), space.write("own.glb", packGlb(rig)), `${name}.glb`);
    return space;
}
/** A GLB as a document that can be edited, and packed again. */
function documentOf(glb) {
    const json = jsonOf(glb);
    json.buffers[0].uri = `data:application/octet-stream;base64,${glb.subarray(28 + glb.readUInt32LE(12)).toString("base64")}`;
    return json;
}

const playedIn = async (space, spec, rig = FACE) =>
    weightsOf(await space.outputOf(space.tryCompile(spec, packGlb(rig))));

test("each morph is keyed by the poses that name it, and the others keep their defaults", async () => {
    const spec = faces({ 0: { Smile: 0 }, 10: { Brow_L: 1 }, 20: { Smile: 1 }, 30: {} }, "ease_in_out");
    for (const options of [[], ["--no-mesh"], ["--optimize"]]) {
        const at = await played(spec, FACE, ...options);
        assertWeights(at(5), [(1 - Math.cos(Math.PI / 4)) / 2, 0.625, 0.25, 0]);
        assertWeights(at(20), [1, 0.625, 0.25, 0]);
        assertWeights(at(30), [0, 0.25, 0.25, 0]);
    }
});

test("a pose of morphs alone leaves the bones moving", async () => {
    const spec = keyed({ 0: { Head: { yaw: 0 } }, 10: { morphs: { Smile: 1 } }, 20: { Head: { yaw: 40 } } });
    const sceneAt = await sceneOf(await compile(spec, packGlb(FACE)));
    assert.ok(Math.abs(sceneAt(10).getObjectByName("Head").rotation.y - Math.PI / 9) < 1e-3);
});

test("a name moves every mesh that has it", async () => {
    const glb = await compile(
        faces({ 0: { Smile: 0.5 }, 9: { Smile: 0.5 } }),
        packGlb(addMesh(withFace(NAMES), "teeth", "Head", ["Jaw", "Smile"])),
    );
    assertWeights((await weightsOf(glb))(3), [0.5, 0]);
    assertWeights((await weightsOf(glb, "teeth"))(3), [0, 0.5]);
});

test("base copies morphs, and mirror swaps their sides", async () => {
    const poses = {
        left: { morphs: { Brow_L: 1, blinkLeft: 0.5 } },
        right: { mirror: "left" },
        both: { base: "right", morphs: { Smile: 1 } },
    };
    const at = await played({ duration_frames: 9, poses, phases: [{ frames: [0, 9], pose: "both" }] });
    assertWeights(at(0), [1, 0.25, 1, 0, 0.5]);
});

test("a loop returns to its first face, and a snap stays one through a source", async () => {
    const loop = await played({
        ...faces({ 0: { Smile: 0 }, 10: { Smile: 1 } }),
        duration_frames: 20,
        loop: true,
        phases: [
            { frames: [0, 10], pose: "at0" },
            { frames: [10, 20], pose: "at10" },
        ],
    });
    assertWeights([loop(15)[0], loop(20)[0]], [0.5, 0]);
    const space = holding("snap", {
        ...faces({ 0: { Smile: 0 }, 10: { Smile: 1 }, 20: { Smile: 1 } }, "constant"),
        conventions: { neutral: "rest" },
    });
    const at = await playedIn(space, { source: "snap.glb" });
    assertWeights([at(9.5)[0], at(10)[0]], [0, 1]);
    assert.match(
        findings({ ...faces({ 0: { Smile: 0 }, 20: { Smile: 1 } }), loop: true }),
        /loop-seam.*"Smile" jumps by 1/,
    );
});

test("a source's face is trimmed, mirrored, added to, or left out", async () => {
    const space = holding("raise", faces({ 0: { Brow_L: 0 }, 40: { Brow_L: 1 } }));
    const clip = { clip: "raise.glb", trim: [20, 40] };
    assertWeights((await playedIn(space, { source: clip }))(10), [0, 0.75, 0.25]);
    assertWeights((await playedIn(space, { source: { ...clip, mirror: true, speed: 2 } }))(5), [0, 0.25, 0.75]);
    assertWeights(
        (await playedIn(space, { source: clip, ...faces({ 0: { Smile: 1 }, 20: { Smile: 0 } }) }))(10),
        [0.5, 0.75],
    );
    assertWeights((await playedIn(space, { source: { ...clip, events: false } }))(10), [0, 0.25, 0.25]);
    assertWeights((await playedIn(space, { source: clip }, withFace(["blendShape1.browLeft"])))(10), [0.75]);
});

test("meshes that share a target's name keep their own motion", async () => {
    const rig = addMesh(withFace(["Key 1"]), "cape", "Chest", ["Key 1"]);
    const space = holding("both", faces({ 0: { "Key 1": 0 }, 10: { "Key 1": 1 } }), rig);
    const json = documentOf(space.read("both.glb"));
    const capeNode = json.nodes.findIndex(({ name }) => name === "cape");
    json.animations[0].channels = json.animations[0].channels.filter(({ target }) => target.node !== capeNode);
    space.write("one.glb", packGlb(json));
    const out = await space.outputOf(space.tryCompile({ source: "one.glb" }, packGlb(rig)));
    assertWeights([(await weightsOf(out))(10)[0], (await weightsOf(out, "cape"))(10)[0]], [1, 0]);
});

test("a pointer to weights is carried over, and any other is named", async () => {
    const space = holding("grin", faces({ 0: { Smile: 0 }, 10: { Smile: 1 } }));
    const json = documentOf(space.read("grin.glb"));
    const { channels } = json.animations[0];
    const pointing = (pointer) => ({ path: "pointer", extensions: { KHR_animation_pointer: { pointer } } });
    const weights = channels.find(({ target }) => target.path === "weights");
    weights.target = pointing(`/nodes/${weights.target.node}/weights`);
    channels.push({ sampler: weights.sampler, target: pointing("/materials/0/alphaCutoff") });
    const result = space.tryCompile({ source: space.write("glow.glb", packGlb(json)) }, packGlb(FACE));
    assert.match(result.stderr, /warning\[unbound-track\].*alphaCutoff" through KHR_animation_pointer/);
    assertWeights((await weightsOf(await space.outputOf(result)))(5), [0.5]);
});

test("a clip of the face alone, as an overlay, leaves the body as it is", async () => {
    const space = holding("talk", {
        ...faces({ 0: { Smile: 0 }, 20: { Smile: 1 } }),
        conventions: { neutral: "rest" },
    });
    const body = keyed({ 0: { UpperArmL: { pitch: 40 } }, 20: { UpperArmL: { pitch: 40 } } });
    const armOf = async (glb) => (await sceneOf(glb))(10).getObjectByName("UpperArmL").quaternion;
    space.write("talk.spec.py", space.read("clip.spec.py"));
    for (const [source, mode] of [
        ["talk.glb", "add"],
        ["talk.glb", "replace"],
        ["talk.spec.py", "replace"],
    ]) {
        const glb = await space.outputOf(space.tryCompile({ ...body, overlays: [{ source, mode }] }, packGlb(FACE)));
        assertWeights((await weightsOf(glb))(10), [0.5]);
        assert.ok((await armOf(glb)).angleTo(await armOf(await compile(body, packGlb(FACE)))) < 1e-3);
    }
});

test("an additive clip measures its face from the reference pose", async () => {
    const spec = faces({ 0: { Smile: 0.5 }, 10: { Smile: 1 } });
    spec.poses.calm = { morphs: { Smile: 0.2, eyeBlinkLeft: 0.1 } };
    assertWeights((await played({ ...spec, additive: true }))(10), [0.5, 0.25]);
    assertWeights((await played({ ...spec, additive: { reference: "calm" } }))(10), [0.8, 0.25, 0.25, -0.1]);
    assertWeights((await played({ ...spec, additive: true }, FACE, "--target", "bevy"))(10), [0.5, 0]);
});

test("for Godot, a morph's snap comes just before its frame", async () => {
    const spec = faces({ 0: { Smile: 0 }, 10: { Smile: 1 }, 20: { Smile: 1 } }, "constant");
    const at = await played(spec, FACE, "--target", "godot");
    assertWeights([at(9.9)[0], at(9.99)[0]], [0, 1]);
});

test("RESET puts the face back", async () => {
    assertWeights((await played(faces({ 0: { Brow_L: 1 }, 9: { Smile: 1 } }), FACE, "--rest-clip"))(0), [0, 0.25]);
});

test("blinks are brief, whole, uneven and seeded, with no seam", async () => {
    const blinking = (layer, more) => ({
        duration_frames: 900,
        loop: true,
        procedural_layers: [{ type: "blink", ...layer }],
        ...more,
    });
    const peaksOf = (shut) => shut.flatMap((weight, frame) => (weight > 0.99 ? [frame] : []));
    const at = await played(blinking());
    const shut = column(at, 3, 900);
    const peaks = peaksOf(shut);
    assert.deepEqual(column(at, 4, 900), shut);
    assert.equal(peaks.length, 9);
    assert.ok(new Set(peaks.slice(1).map((frame, i) => frame - peaks[i])).size > 4);
    assert.ok(Math.abs(shut.filter((weight) => weight > 0.1).length / peaks.length / 30 - 0.15) < 0.03);
    assertWeights([shut[0], shut[900]], [0, 0]);
    assert.notDeepEqual(peaksOf(column(await played(blinking({ seed: 1 })), 3, 900)), peaks);
    const confined = peaksOf(
        column(await played(blinking({ morph: "Smile", period_frames: 50, frames: [100, 300] })), 0, 900),
    );
    assert.ok(confined.length === 4 && confined.every((frame) => frame > 100 && frame < 300));
    const sleepy = column(await played(blinking({}, faces({ 0: { blink: 0.5 }, 900: { blink: 0.5 } }))), 3, 900);
    assertWeights([Math.min(...sleepy), Math.max(...sleepy)], [0.5, 1]);
});

test("a wave or noise adds to a morph", async () => {
    const layered = (layer) =>
        played({
            duration_frames: 120,
            loop: true,
            procedural_layers: [{ morph: "Brow_L", amplitude: 0.2, ...layer }],
        });
    for (const type of ["sway", "breathing", "bob"]) {
        const at = await layered({ type, period_frames: 40 });
        assertWeights([at(10)[1], at(30)[1]], [0.45, 0.05]);
    }
    const noise = column(await layered({ type: "noise", frequency: 1 }), 1, 120).map((weight) => weight - 0.25);
    assert.ok(
        Math.max(...noise) > 0.05 && Math.min(...noise) < -0.05 && noise.every((offset) => Math.abs(offset) < 0.202),
    );
    assertWeights([noise[120]], [noise[0]]);
});

test("an expression stays from 0 to 1, and a target need not", async () => {
    const at = await played(faces({ 0: { blink: -1, Smile: -1 }, 10: { blink: 2, blinkLeft: 1, Smile: 2 } }));
    assertWeights([at(0)[0], at(0)[3], at(10)[0], at(10)[3]], [-1, 0, 2, 1]);
});

test("a look turns the eyes of a rig that has them", async () => {
    const sceneAt = await sceneOf(
        await compile(faces({ 0: { lookLeft: 0 }, 10: { lookLeft: 1 } }), packGlb(detailedHumanoid())),
    );
    assert.ok(Math.abs(sceneAt(10).getObjectByName("EyeR").rotation.y - (35 * Math.PI) / 180) < 1e-3);
});

test("a mirrored source swaps targets that only their expressions tell apart", async () => {
    const space = holding("wink", faces({ 0: { blinkLeft: 1 }, 9: { blinkLeft: 1 } }), avatar(0));
    assertWeights(
        (await playedIn(space, { source: { clip: "wink.glb", mirror: true } }, avatar(0)))(4).slice(7),
        [0, 1],
    );
});

test("mistakes are named", () => {
    const layer = (keys) => ({ duration_frames: 200, procedural_layers: [keys] });
    assert.match(findings(faces({ 0: { Smlie: 1 }, 9: {} })), /error\[unknown-morph\].*did you mean "Smile"/);
    assert.match(findings(faces({ 0: { Smile: 80 }, 9: {} })), /error\[invalid-value\]/);
    assert.match(findings(faces({ 0: { Smile: 1, smile: 0 }, 9: {} })), /duplicate-key/);
    assert.match(findings(faces({ 0: { angry: 1 }, 9: {} })), /warning\[unknown-morph\].*"angry"/);
    assert.match(findings(layer({ type: "blink" }), humanoid()), /warning\[unknown-morph\].*will not blink/);
    assert.match(findings({ ...layer({ type: "blink" }), duration_frames: 30, loop: true }), /period-adjusted/);
    assert.match(findings(layer({ type: "sway", morph: "Smile", target: "Head" })), /both "target" and "morph"/);
    assert.match(findings(layer({ type: "sway", morph: "Smile", amplitude_deg: 3 })), /no angle/);
    assert.match(findings(layer({ type: "spring", morph: "Smile" })), /moves a bone/);
    assert.match(findings(layer({ type: "blnk" })), /did you mean "blink"/);
    const conventions = { allow: ["unknown-morph"] };
    assert.equal(findings({ ...layer({ type: "blink" }), conventions }, humanoid()), "");
    assert.match(findings({ ...faces({ 0: { Smlie: 1 }, 9: {} }), conventions }), /error\[unknown-morph\]/);
});

test("inspect lists morphs, expressions and the clips that key them", () => {
    const space = holding("grin", faces({ 0: { Smile: 1 }, 9: {} }));
    const { morphs, expressions, clips } = JSON.parse(space.succeed("inspect", "grin.glb", "--format", "json").stdout);
    assert.deepEqual(morphs[1], { name: "Brow_L", default: 0.25, meshes: ["face"] });
    assert.deepEqual(expressions.find(({ name }) => name === "blink").morphs, { eyeBlinkLeft: 1, eyeBlinkRight: 1 });
    assert.deepEqual(clips[0].morphs, NAMES);
    assert.match(space.succeed("inspect", "grin.glb").stdout, /Brow_L +0.25 +face[^]*happy +Smile/);
});

test("sheets and GIFs draw the morphs, and a sheet gains a row for the face", () => {
    const space = new Workspace();
    const draw = (weight, out, ...options) => {
        space.succeed(
            "preview",
            space.writeSpec(faces({ 0: {}, 4: { Smile: weight } })),
            "--rig",
            space.write("rig.glb", packGlb(FACE)),
            "-o",
            out,
            "--size",
            "64",
            ...options,
        );
        return space.read(out);
    };
    assert.ok(!draw(1, "a.gif", "--view", "face").equals(draw(0.5, "a.gif", "--view", "face")));
    assert.ok(!draw(1, "a.png", "--view", "front").equals(draw(0.5, "a.png", "--view", "front")));
    assert.ok(draw(1, "a.png").readUInt32BE(20) > draw(0, "a.png").readUInt32BE(20));
});
