// Faults that are common in glTF tools.
import assert from "node:assert/strict";
import test from "node:test";
import { Quaternion } from "three";
import { assertAt, play } from "./support/player.mjs";
import { humanoid, packGlb, petalAt, plant, vrm0Humanoid } from "./support/rigs.mjs";
import { Workspace, compile, keyed } from "./support/workspace.mjs";

const swing = (from, to, bone = "stalk") => keyed({ 0: { [bone]: { pitch: from } }, 30: { [bone]: { pitch: to } } });
const playOn = async (rig, spec, ...options) => play(await compile(spec, packGlb(rig), ...options));

test("a limb takes the short way where its quaternion changes sign", async () => {
    const rig = plant();
    rig.nodes[1].rotation = [0, 0, 0, -1];
    const { clip, position } = await playOn(rig, swing(150, 210), "--tolerance", "0");
    for (let frame = 0; frame <= 30; frame += 0.5) assertAt(position("petal", frame), petalAt(150 + 2 * frame));
    const key = (i) => new Quaternion().fromArray(clip.tracks[0].values, 4 * i);
    for (let i = 1; i <= 30; ++i) assert.ok(key(i - 1).dot(key(i)) > 0);
});

test("a 360 degree turn does not collapse, however loose the tolerance", async () => {
    for (const tolerance of ["0.1", "1000"]) {
        const { position } = await playOn(plant(), swing(0, 360), "--tolerance", tolerance);
        for (let frame = 0; frame <= 30; frame += 0.5) assertAt(position("petal", frame), petalAt(12 * frame));
    }
});

test("a loop's last frame is neither missing nor doubled", async () => {
    const layer = { type: "sway", target: "stalk", period_frames: 30, amplitude_deg: 10 };
    const spec = { duration_frames: 30, loop: true, procedural_layers: [layer] };
    const { clip, position } = await playOn(plant(), spec, "--tolerance", "0");
    assert.equal(clip.duration, 1);
    assert.equal(clip.tracks[0].times.length, 31);
    assertAt(position("petal", 30), position("petal", 0), 1e-6);
    assertAt(position("petal", 29), petalAt(-10 * Math.sin((2 * Math.PI) / 30)));
});

test("a bone held at a constant angle keeps its channel", async () => {
    const { clip, position } = await playOn(plant(), swing(40, 40));
    assert.equal(clip.duration, 1);
    for (const frame of [0, 15, 30]) assertAt(position("petal", frame), petalAt(40));
});

test("an animated node loses its matrix and keeps its place", async () => {
    const rig = plant();
    delete rig.nodes[2].translation;
    rig.nodes[2].matrix = [2, 0, 0, 0, 0, 2, 0, 0, 0, 0, 2, 0, 0, 1, 0, 1];
    const { json, position } = await playOn(rig, swing(0, 90, "bud"));
    assert.equal(json.nodes[2].matrix, undefined);
    assertAt(position("petal", 0), [0, 3, 0]);
    assertAt(position("petal", 30), [0, 1, 2]);
});

test("of two nodes that share a name, the joint moves", async () => {
    const rig = plant();
    rig.nodes[0].name = "bud";
    const { position } = await playOn(rig, swing(0, 90, "bud"));
    assertAt(position("petal", 30), [0, 1, 1]);
});

test("two joints that share a name are told apart by index", async () => {
    const rig = plant();
    rig.nodes[1].name = "bud";
    const refused = new Workspace().tryCompile(swing(0, 90, "bud"), packGlb(rig));
    assert.equal(refused.status, 1);
    assert.match(refused.stderr, /"bud"/);
    assertAt((await playOn(rig, swing(0, 90, "#1"))).position("petal", 30), [0, 0, 2]);
    assertAt((await playOn(rig, swing(0, 90, "#2"))).position("petal", 30), [0, 1, 1]);
});

test("a centimetre armature moves in metres", async () => {
    const spec = keyed({ 0: {}, 30: { Hips: { location: [0, 0.3, -0.1] } } });
    const { position } = await playOn(humanoid({ unitsPerMetre: 100 }), spec);
    assertAt(position("Hips", 30), [0, 0.9, 0.3]);
});

test("a VRM 0.x character steps and bows the way it faces", async () => {
    const [hips, head] = [1, 5];
    const spec = keyed({ 0: {}, 30: { Hips: { location: [0.1, 0.3, 0] }, Spine: { pitch: 90 } } });
    const { position } = await playOn(vrm0Humanoid(), spec);
    assertAt(position(hips, 30), [0.1, 1, -0.3]);
    assertAt(position(head, 30), [0.1, 1.1, -0.8]);
});

const crouch = { ...keyed({ 0: {}, 30: { Hips: { location: [0, 0, -0.2] } } }), ik_hints: { feet: "ground_contact" } };

function assertSoundCrouch({ position }) {
    const length = (from, to, frame) => position(from, frame).distanceTo(position(to, frame));
    assertAt(position("Hips", 30).sub(position("Hips", 0)), [0, -0.2, 0], 1e-3);
    assertAt(position("FootL", 30), position("FootL", 0), 1e-3);
    assert.ok(position("LowerLegL", 30).z > 0.1, "the knee bends forward");
    for (const [from, to] of [["UpperLegL", "LowerLegL"], ["LowerLegL", "FootL"]]) {
        assert.ok(Math.abs(length(from, to, 30) - length(from, to, 0)) < 1e-3, `${from} keeps its length`);
    }
}

test("a mirrored parent does not distort a limb", async () => {
    const rig = humanoid();
    for (const node of rig.nodes.slice(1)) node.translation[0] *= -1;
    rig.nodes[0].scale = [-1, 1, 1];
    assertSoundCrouch(await playOn(rig, crouch));
});

test("an unevenly scaled parent is refused by name", () => {
    const rig = humanoid();
    rig.nodes[0].scale = [1, 1.5, 1];
    const workspace = new Workspace();
    const result = workspace.tryCompile(crouch, packGlb(rig));
    assert.equal(result.status, 1);
    assert.match(result.stderr, /Armature/);
});
