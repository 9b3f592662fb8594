// Each web engine, through its own loader and animation system, plays a clip within the tolerance at every frame.
import assert from "node:assert/strict";
import path from "node:path";
import test from "node:test";
import { playInBabylon } from "./support/engines/babylon.mjs";
import { largestError } from "./support/engines/motion.mjs";
import { playInPlayCanvas } from "./support/engines/playcanvas.mjs";
import { playInThree } from "./support/engines/three.mjs";
import { jsonOf } from "./support/rigs.mjs";
import { Workspace, projectRoot } from "./support/workspace.mjs";

const SHORT = 5122;
const DEFAULT_TOLERANCE_MM = 0.1;
// The engines' own rounding. With every frame kept, they differ from three.js by up to 0.0003 mm.
const FLOAT_SLACK_MM = 0.001;

const ENGINES = { "three.js": playInThree, "Babylon.js": playInBabylon, PlayCanvas: playInPlayCanvas };
const SPECS = {
    swing: "tests/e2e/motions/swing.spec.py",
    sway: "tests/e2e/motions/sway.spec.py",
    snap: "tests/e2e/motions/snap.spec.py",
    travel: "tests/e2e/motions/travel.spec.py",
    walk: "specs/walk.spec.py",
    heavy_attack: "specs/heavy_attack.spec.py",
};
const MODES = [
    { options: ["--tolerance", "0", "--no-mesh"], toleranceMm: 0 },
    { options: [], toleranceMm: DEFAULT_TOLERANCE_MM },
    { options: ["--no-mesh"], toleranceMm: DEFAULT_TOLERANCE_MM },
    { options: ["--optimize"], toleranceMm: DEFAULT_TOLERANCE_MM },
    { options: ["--optimize", "--no-mesh"], toleranceMm: DEFAULT_TOLERANCE_MM },
    { options: ["--optimize", "--no-mesh", "--tolerance", "0.5"], toleranceMm: 0.5 },
];

function compiled(spec, ...options) {
    const workspace = new Workspace();
    return workspace.outputOf(workspace.run("compile", path.join(projectRoot, spec), "out.glb", ...options));
}

/** The motion with every frame kept. At its own frames, it does not depend on how an engine blends keys. */
async function referenceFor(spec) {
    const glb = await compiled(spec, "--tolerance", "0", "--no-mesh");
    const { accessors, animations, nodes, skins } = jsonOf(glb);
    const [{ samplers, extras }] = animations;
    const seconds = Math.max(...samplers.map(({ input }) => accessors[input].max[0]));
    const times = Array.from({ length: Math.round(seconds * extras.fps) + 1 }, (_, frame) => frame / extras.fps);
    const joints = skins[0].joints.map((node) => nodes[node].name);
    return { joints, times, motion: await playInThree(glb, joints, times) };
}

async function assertPlaysLike({ joints, times, motion }, play, glb, toleranceMm, context) {
    const { mm, frame, joint } = largestError(motion, await play(glb, joints, times));
    const finding = `${joints[joint]} is ${mm.toFixed(4)} mm off at frame ${frame}`;
    context.diagnostic(finding);
    assert.ok(mm <= toleranceMm + FLOAT_SLACK_MM, finding);
}

for (const [clip, spec] of Object.entries(SPECS)) {
    test(`${clip} plays within the tolerance`, async (parent) => {
        const reference = await referenceFor(spec);
        for (const { options, toleranceMm } of MODES) {
            const glb = await compiled(spec, ...options);
            for (const [engine, play] of Object.entries(ENGINES)) {
                await parent.test(`in ${engine}, with ${options.join(" ") || "no options"}`, (context) =>
                    assertPlaysLike(reference, play, glb, toleranceMm, context),
                );
            }
        }
    });
}

for (const [clip, spec] of Object.entries(SPECS)) {
    test(`${clip}, compressed, plays within the tolerance`, async (context) => {
        const reference = await referenceFor(spec);
        for (const [toleranceMm, ...more] of [[0], [0.1, "--no-mesh"], [2, "--no-mesh", "--optimize"]]) {
            const glb = await compiled(spec, "--compress", "--tolerance", toleranceMm, ...more);
            for (const play of [playInThree, playInBabylon]) await assertPlaysLike(reference, play, glb, toleranceMm, context);
        }
    });
}

test("the optimised clips above have 16-bit rotations and STEP tracks for the engines to play", async () => {
    const walk = jsonOf(await compiled(SPECS.walk, "--optimize", "--no-mesh"));
    assert.ok(walk.animations[0].samplers.some(({ output }) => walk.accessors[output].componentType === SHORT));
    const snap = jsonOf(await compiled(SPECS.snap, "--optimize", "--no-mesh"));
    assert.ok(snap.animations[0].samplers.some(({ interpolation }) => interpolation === "STEP"));
});
