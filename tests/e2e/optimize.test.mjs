// What --optimize writes is valid, smaller, and plays in three.js like the clip with every frame.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import test from "node:test";
import { AnimationMixer, AnimationUtils, LoopOnce, Vector3 } from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { humanoid, jsonOf, packGlb } from "./support/rigs.mjs";
import { Workspace, compile, keyed, projectRoot } from "./support/workspace.mjs";

const SHORT = 5122;
const AT_REST = { conventions: { neutral: "rest" } };

const reach = (angle) => ({
    Hips: { yaw: angle, location: [0, angle / 500, -Math.abs(angle) / 400] },
    Spine: { pitch: angle / 2 },
    UpperArmL: { pitch: 60 + angle, roll: 40 },
    LowerArmL: { pitch: 50 - angle },
    Head: { yaw: 30 },
});
const sway = { ...keyed({ 0: reach(0), 40: reach(25), 75: reach(-20), 120: reach(0) }, "ease_in_out"), loop: true };
const breathing = [{ type: "breathing", target: "Spine", period_frames: 50, amplitude: 0.05 }];
const snaps = keyed({ 0: reach(0), 7: reach(30), 8: reach(-30), 61: reach(10) }, "constant");

function keyBytes(glb) {
    const { animations, accessors } = jsonOf(glb);
    const used = new Set(animations.at(-1).samplers.flatMap(({ input, output }) => [input, output]));
    const widths = { SCALAR: 1, VEC3: 3, VEC4: 4 };
    const size = ({ count, type, componentType }) => count * widths[type] * (componentType === SHORT ? 2 : 4);
    return [...used].reduce((sum, index) => sum + size(accessors[index]), 0);
}

/** For each fifth of a frame, every node and three points 10 cm from it. */
async function motionOf(glb) {
    const gltf = await new GLTFLoader().parseAsync(new Uint8Array(glb).buffer, "");
    const nodes = await gltf.parser.getDependencies("node");
    const clip = gltf.animations.at(-1);
    if (clip.userData.additive) AnimationUtils.makeClipAdditive(clip);
    const out = nodes.map((node) => 0.1 / Math.abs(node.getWorldScale(new Vector3()).x));
    const offsets = [new Vector3(), new Vector3(1, 0, 0), new Vector3(0, 1, 0), new Vector3(0, 0, 1)];
    const mixer = new AnimationMixer(gltf.scene);
    const action = mixer.clipAction(clip).setLoop(LoopOnce, 1);
    action.clampWhenFinished = true;
    const rate = 5 * clip.userData.fps;
    return Array.from({ length: Math.round(clip.duration * rate) + 1 }, (_, step) => {
        action.reset().play();
        mixer.setTime(step / rate);
        return nodes.flatMap((node, i) => offsets.map((to) => node.localToWorld(to.clone().multiplyScalar(out[i]))));
    }).flat();
}

/** Gives the optimised file. */
async function assertOptimizes(spec, rig, toleranceMm, ...options) {
    const written = (...more) => compile(spec, rig, "--no-mesh", ...options, ...more);
    const small = await written("--tolerance", `${toleranceMm}`, "--optimize");
    assert.ok(keyBytes(small) < keyBytes(await written("--tolerance", `${toleranceMm}`)));
    const [wanted, found] = [await motionOf(await written("--tolerance", "0")), await motionOf(small)];
    assert.equal(found.length, wanted.length);
    const worstMm = 1000 * wanted.reduce((worst, point, i) => Math.max(worst, point.distanceTo(found[i])), 0);
    assert.ok(worstMm <= toleranceMm, `${worstMm} mm`);
    return small;
}

for (const toleranceMm of [0.1, 0.5]) {
    test(`an eased loop with planted feet plays within ${toleranceMm} mm`, async () => {
        const spec = { ...sway, fps: 60, ik_hints: { feet: "ground_contact" } };
        const { animations, accessors } = jsonOf(await assertOptimizes(spec, null, toleranceMm, "--target", "three"));
        const { samplers } = animations[0];
        assert.ok(samplers.some(({ interpolation }) => interpolation === "CUBICSPLINE"));
        assert.ok(samplers.some(({ output }) => accessors[output].componentType === SHORT));
    });
}

test("snaps land on their frames, alone and among smooth motion", async () => {
    await assertOptimizes(snaps, null, 0.2);
    await assertOptimizes({ ...snaps, procedural_layers: breathing }, null, 0.2);
});

test("a rig in centimetres and a frame step that leaves a short last step play within the tolerance", async () => {
    await assertOptimizes(sway, packGlb(humanoid({ unitsPerMetre: 100 })), 0.5);
    await assertOptimizes({ ...sway, rig_setup: { bake: { frame_step: 7 } } }, null, 0.5);
});

test("an additive clip plays within the tolerance after makeClipAdditive", async () => {
    await assertOptimizes({ ...sway, additive: true }, null, 0.3);
    await assertOptimizes({ ...sway, additive: { reference: "at40" } }, null, 0.3, "--target", "three");
});

test("channels that stay at rest are left out, unless they are named or another clip needs them", async () => {
    const workspace = new Workspace();
    const layer = (target, amplitude) => ({ type: "breathing", target, period_frames: 30, amplitude });
    const named = { ...keyed({ 0: { Neck: { pitch: 0 } }, 30: { Neck: { pitch: 0 } } }), ...AT_REST };
    const tremor = { ...named, procedural_layers: [layer("HandL", 1e-6), layer("HandR", 1e-6), layer("Head", 0.1)] };
    workspace.write("tremor.glb", await compile(tremor, null, "--tolerance", "0"));
    const write = (name, spec) =>
        workspace.write(`${name}.spec.py`, `ANIMATION = ${JSON.stringify({ name, ...spec })}`);
    write("a", { ...named, source: "tremor.glb" });
    write("b", { ...keyed({ 0: { HandL: { pitch: 0 } }, 30: { HandL: { pitch: 20 } } }), ...AT_REST });
    workspace.write("animspec.toml", '[build]\noptimize = true\n[[bundle]]\nspecs = "*.spec.py"\nout = "out.glb"\n');
    const { animations, nodes } = jsonOf(await workspace.outputOf(workspace.run("build", "--rest-clip")));
    assert.equal(animations.length, 3);
    for (const { channels } of animations) {
        const bones = channels.map(({ target }) => nodes[target.node].name);
        assert.deepEqual(bones.sort(), ["HandL", "Head", "Neck"]);
    }
});

test("the rest clip keeps the channels of earlier clips when every new clip is additive", async () => {
    const wave = keyed({ 0: { HandL: {} }, 30: { HandL: { pitch: 20 } } });
    const base = await compile({ name: "base", ...wave, ...AT_REST }, null);
    const nod = { ...keyed({ 0: { Head: {} }, 30: { Head: { pitch: 20 } } }), additive: true };
    const { animations, nodes } = jsonOf(await compile(nod, base, "--rest-clip", "--optimize"));
    const { channels } = animations.find(({ name }) => name === "RESET");
    assert.deepEqual(channels.map(({ target }) => nodes[target.node].name).sort(), ["HandL", "Head"]);
});

test("diff, validate, preview and a source read an optimised file", async () => {
    const workspace = new Workspace();
    const spec = { ...snaps, procedural_layers: breathing };
    workspace.write("dense.glb", await compile(spec, null, "--tolerance", "0"));
    workspace.write("small.glb", await compile(spec, null, "--tolerance", "0.5", "--optimize"));
    await workspace.outputOf(workspace.tryCompile({ source: "small.glb" }, null, "--tolerance", "0"));
    for (const [status, ...args] of [
        [0, "diff", "dense.glb", "small.glb", "--tolerance", "0.5"],
        [1, "diff", "dense.glb", "small.glb", "--tolerance", "0.05"],
        [0, "diff", "dense.glb", "out.glb", "--tolerance", "1"],
        [0, "validate", "small.glb"],
        [0, "preview", "small.glb", "-o", "small.png"],
    ]) {
        const result = workspace.run(...args);
        assert.equal(result.status, status, `${args}: ${result.stdout}${result.stderr}`);
    }
});

test("a gait stays within the tolerance", () => {
    const workspace = new Workspace();
    workspace.write("walk.spec.py", fs.readFileSync(path.join(projectRoot, "specs/walk.spec.py")));
    workspace.run("compile", "walk.spec.py", "dense.glb", "--tolerance", "0");
    workspace.run("compile", "walk.spec.py", "small.glb", "--tolerance", "0.5", "--optimize");
    assert.equal(workspace.run("diff", "dense.glb", "small.glb", "--tolerance", "0.5").status, 0);
    assert.ok(keyBytes(workspace.read("small.glb")) < keyBytes(workspace.read("dense.glb")) / 2);
});
