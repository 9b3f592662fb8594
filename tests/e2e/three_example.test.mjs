// Builds examples/three in a copy, and plays its bundle with its own module.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import test from "node:test";
import { pathToFileURL } from "node:url";
import { MathUtils, Vector3 } from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { assertAt } from "./support/player.mjs";
import { Workspace, assertValid, keyed, projectRoot } from "./support/workspace.mjs";

const FPS = 30;
const project = new Workspace();
const filter = (file) => !["generated", "node_modules", ".animspec-cache"].includes(path.basename(file));
fs.cpSync(path.join(projectRoot, "examples/three"), project.folder, { recursive: true, filter });
fs.symlinkSync(path.join(projectRoot, "tests/e2e/node_modules"), path.join(project.folder, "node_modules"));
const built = project.run("build");
assert.equal(built.status, 0, built.stderr);
const bundle = project.read("generated/hero.glb");
const { Character } = await import(pathToFileURL(path.join(project.folder, "character.js")).href);

async function marching() {
    const gltf = await new GLTFLoader().parseAsync(new Uint8Array(bundle).buffer, "");
    const events = [];
    const hero = new Character(gltf, (name) => events.push(name));
    hero.play("march");
    const position = (bone) => gltf.scene.getObjectByName(bone).getWorldPosition(new Vector3());
    return { hero, events, position, advance: (frames) => hero.update(frames / FPS) };
}

test("the bundle is valid, and the example names the three.js that plays it here", async () => {
    await assertValid(bundle);
    const tested = JSON.parse(project.read("node_modules/three/package.json").toString()).version;
    assert.equal(JSON.parse(project.read("package.json").toString()).dependencies.three, tested);
});

test("the march lifts a knee over a planted foot, lap after lap", async () => {
    const { position, advance } = await marching();
    advance(0);
    const planted = position("FootR");
    for (const frames of [10, 40, 80]) {
        advance(frames);
        const thigh = position("LowerLegL").sub(position("UpperLegL"));
        assert.ok(Math.abs(MathUtils.radToDeg(Math.atan2(thigh.z, -thigh.y)) - 55) < 3, `the thigh is along ${[...thigh]}`);
        assertAt(position("FootR"), planted, 1e-3);
    }
});

test("the flinch leans the march back by its own 20 degrees, once, and leaves the legs alone", async () => {
    const [calm, struck] = [await marching(), await marching()];
    const advance = (frames) => [calm, struck].forEach((character) => character.advance(frames));
    advance(8);
    struck.hero.play("flinch");
    advance(2);
    const spine = calm.position("Spine");
    const leaning = calm.position("Head").sub(spine).applyAxisAngle(new Vector3(1, 0, 0), MathUtils.degToRad(-20));
    assertAt(struck.position("Head"), leaning.add(spine), 1e-3);
    assertAt(struck.position("FootL"), calm.position("FootL"));
    advance(15);
    for (const bone of ["Head", "HandL"]) assertAt(struck.position(bone), calm.position(bone));
});

for (const step of [0.25, 1, 79]) {
    test(`each event fires once a lap, in order, at ${step} frames a step`, async () => {
        const { events, advance } = await marching();
        for (let frame = 0; frame < 79; frame += step) advance(step);
        assert.deepEqual(events, ["drum", "footstep_L", "footstep_R", "drum", "footstep_L", "footstep_R"]);
    });
}

test("the demo prints each event on its frame", () => {
    const lines = execFileSync(process.execPath, ["demo.js"], { cwd: project.folder, encoding: "utf8" }).split("\n");
    assert.deepEqual(lines.filter((line) => /drum|grunt/.test(line)), [
        "frame 0: drum (march)",
        "frame 40: drum (march)",
        "frame 50: grunt (flinch)",
        "frame 80: drum (march)",
    ]);
});

test("a wrong clip name lists the right ones", async () => {
    const { hero } = await marching();
    assert.throws(() => hero.play("walk"), /flinch, march/);
});

test("an additive clip that holds a pose keeps it, from its first frame to after its last", async () => {
    const workspace = new Workspace();
    const look = { Head: { yaw: 30 } };
    const spec = { name: "look", ...keyed({ 0: look, 10: look }), additive: { reference: "ahead" } };
    spec.poses.ahead = { Head: {} };
    assert.equal(workspace.run("compile", workspace.writeSpec(spec), "look.glb", "--target", "three").status, 0);
    const gltf = await new GLTFLoader().parseAsync(new Uint8Array(workspace.read("look.glb")).buffer, "");
    const head = gltf.scene.getObjectByName("Head");
    const rest = head.quaternion.clone();
    const hero = new Character(gltf, () => {});
    hero.play("look");
    for (const seconds of [0.1, 1, 1]) {
        hero.update(seconds);
        assert.ok(Math.abs(MathUtils.radToDeg(head.quaternion.angleTo(rest)) - 30) < 0.1);
    }
});
