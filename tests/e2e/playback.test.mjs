// three.js shows what the spec says.
import assert from "node:assert/strict";
import test from "node:test";
import { assertAt, play } from "./support/player.mjs";
import { packGlb, petalAt, plant } from "./support/rigs.mjs";
import { compile, keyed } from "./support/workspace.mjs";

test("an eased swing puts the joints in the right places at every frame", async () => {
    const spec = keyed({ 0: { stalk: { pitch: 0 } }, 90: { stalk: { pitch: 20 } } }, "ease_in_out");
    const { clip, position } = await play(await compile(spec, packGlb(plant())));
    assert.equal(clip.duration, 3);
    assert.ok(clip.tracks[0].times.length < 91);
    for (let frame = 0; frame <= 90; ++frame) {
        assertAt(position("petal", frame), petalAt(10 * (1 - Math.cos((Math.PI * frame) / 90))));
    }
});

test("planted feet stay put while the hips sink", async () => {
    const crouch = keyed({ 0: {}, 30: { Hips: { location: [0.03, 0, -0.2] } } });
    const { position } = await play(await compile({ ...crouch, ik_hints: { feet: "ground_contact" } }));
    assertAt(position("Hips", 30).sub(position("Hips", 0)), [-0.03, -0.2, 0], 1e-3);
    for (let frame = 1; frame <= 30; ++frame) {
        for (const foot of ["FootL", "FootR"]) assertAt(position(foot, frame), position(foot, 0), 1e-3);
    }
});

for (const fps of [24, 30, 60]) {
    test(`a constant snap lands on its frame at ${fps} fps, the last frame too`, async () => {
        // Of these frames' times, some round up as floats and some round down.
        const frames = [0, 1, 2, 7, 11, 13, 20, 3001];
        const poses = Object.fromEntries(frames.map((frame, i) => [frame, { stalk: { pitch: 10 * i } }]));
        const { position } = await play(await compile({ ...keyed(poses, "constant"), fps }, packGlb(plant())));
        for (let i = 1; i < frames.length; ++i) {
            assertAt(position("petal", frames[i] - 0.01, fps), petalAt(10 * (i - 1)));
            assertAt(position("petal", frames[i], fps), petalAt(10 * i));
        }
    });
}
