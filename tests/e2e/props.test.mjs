// Props in the files that are written.
import assert from "node:assert/strict";
import test from "node:test";
import { playInThree } from "./support/engines/three.mjs";
import { Project, lean } from "./support/project.mjs";
import { humanoid, jsonOf, packGlb } from "./support/rigs.mjs";
import { Workspace, assertValid, compile, projectRoot } from "./support/workspace.mjs";

const BOX = { size: [0.07, 0.07, 0.12], at: [0.2, 0.4, 1.1] };
const PIXEL = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg==";

/** @param {object} cup */
function lifting(cup = BOX, more = {}) {
    const keys = [{ frame: 0, ikfk: 0 }, { frame: 15, grab: "cup" }, { frame: 30, location: [0.2, 0.3, 1.3] }];
    const phases = [{ frames: [0, 30], ik_targets: { ik_hand_R: keys } }];
    return { duration_frames: 30, ik_hints: { hands: "target_position" }, props: { cup }, phases, ...more };
}

/** A textured triangle, 0.2 m across once its node has scaled it, with its data in cup.bin. */
function writeModel(space, uri = "cup.bin", name = "cup.gltf") {
    space.write("cup.bin", Buffer.from(new Float32Array([0, 0, 0, 2, 0, 0, 0, 2, 0, 0, 0, 1, 0, 0, 1]).buffer));
    const accessor = { bufferView: 0, componentType: 5126, count: 3 };
    const model = {
        asset: { version: "2.0" },
        nodes: [{ mesh: 0, scale: [0.1, 0.1, 0.1], translation: [5, 0, 0] }],
        meshes: [{ primitives: [{ attributes: { POSITION: 0, TEXCOORD_0: 1 }, material: 0 }] }],
        materials: [{ name: "glaze", emissiveTexture: { index: 0 }, extensions: { KHR_materials_unlit: {} } }],
        textures: [{ source: 0 }],
        images: [{ uri: `data:image/png;base64,${PIXEL}` }],
        accessors: [{ ...accessor, type: "VEC3" }, { ...accessor, type: "VEC2", byteOffset: 36 }],
        bufferViews: [{ buffer: 0, byteLength: 60 }],
        buffers: [{ uri, byteLength: 60 }],
    };
    return space.write(name, JSON.stringify(model));
}

const nodesNamed = (glb, name) => jsonOf(glb).nodes.filter((node) => node.name === name);

test("an engine plays a prop where the spec has it, with or without meshes", async () => {
    for (const options of [[], ["--no-mesh"], ["--optimize"]]) {
        const glb = await compile(lifting(), undefined, ...options);
        assert.equal("mesh" in nodesNamed(glb, "cup")[0], !options.includes("--no-mesh"));
        const [[waiting], [lifted]] = await playInThree(glb, ["cup"], [0.4, 1]);
        assert.ok(Math.hypot(waiting[12] + 0.2, waiting[13] - 1.1, waiting[14] - 0.4) < 1e-4);
        assert.ok(lifted[13] > 1.2);
    }
});

test("a prop's file is embedded, centred, with its materials, and counts as an input", async () => {
    const space = new Workspace();
    const spec = lifting({ file: writeModel(space), at: BOX.at });
    const json = jsonOf(await space.outputOf(space.tryCompile(spec, undefined, "--depfile", "out.d")));
    const [primitive] = json.meshes[json.nodes.at(-1).mesh].primitives;
    assert.ok(Math.abs(json.accessors[primitive.attributes.POSITION].max[0] - 0.1) < 1e-5);
    assert.equal(json.materials[primitive.material].name, "glaze");
    assert.match(space.read("out.d").toString(), /cup\.bin/);
    space.refuse("cup.bin", "compile", "clip.spec.py", "out.glb", "--depfile", "cup.bin", "--overwrite");
    const stray = lifting({ file: writeModel(space, "../cup.bin", "models/cup.gltf"), at: BOX.at });
    assert.equal(space.tryCompile(stray).status, 1);
});

test("compiling in place again uses the same node and mesh", async () => {
    const space = new Workspace();
    space.write("hero.glb", packGlb(humanoid()));
    const addClip = (spec) => space.succeed("compile", space.writeSpec(spec), "hero.glb", "hero.glb");
    addClip(lifting());
    const first = space.read("hero.glb");
    addClip(lifting());
    assert.equal(space.read("hero.glb").length, first.length);
    space.succeed("diff", "hero.glb", space.write("first.glb", first));
    addClip(lifting({ ...BOX, size: [0.05, 0.05, 0.1] }));
    await assertValid(space.read("hero.glb"));
    assert.equal(nodesNamed(space.read("hero.glb"), "cup").length, 1);
    assert.notEqual(nodesNamed(space.read("hero.glb"), "cup")[0].mesh, nodesNamed(first, "cup")[0].mesh);
});

test("the clips of a bundle share a prop, and one that lacks it hides it", async () => {
    const project = new Project(1, '[[bundle]]\nout = "out/all.glb"\nspecs = ["specs/*.spec.py"]\n');
    const holding = (size) => ({ ...lean(20), props: { bee: { size, held_by: "stalk" } } });
    project.spec("c1", holding([0.1, 0.1, 0.1]));
    project.spec("c2", holding([0.1, 0.1, 0.1]));
    project.build();
    const glb = project.read("out/all.glb");
    await assertValid(glb);
    assert.equal(nodesNamed(glb, "bee").length, 1);
    assert.equal((await playInThree(glb, ["bee"], [0.5]))[0][0][0], 0);
    project.spec("c2", holding([0.2, 0.1, 0.1]));
    assert.match(JSON.stringify(project.build([], 1)), /differs from an earlier clip/);
});

test("a prop that cannot be written as asked is reported", () => {
    const space = new Workspace();
    assert.match(space.run("compile", space.writeSpec(lifting()), "out.vrma").stderr, /leaves out "?cup/);
    assert.match(space.tryCompile(lifting(BOX, { loop: true })).stderr, /the prop "cup" jumps/);
    assert.match(space.tryCompile(lifting({ at: BOX.at })).stderr, /needs "size" or "file"/);
    assert.match(space.tryCompile({ duration_frames: 1, props: { Armature: BOX } }, packGlb(humanoid())).stderr, /already has a node/);
});

test("a prop that travels with a looping walk is no seam in the finished file", async () => {
    const space = new Workspace();
    const walk = { duration_frames: 30, loop: true, gait: { type: "walk", speed: 1.2 }, root_motion: { velocity: [0, 1.2, 0] } };
    await space.outputOf(space.tryCompile({ ...walk, props: { cup: { size: BOX.size, held_by: "HandR" } } }));
    assert.doesNotMatch(space.succeed("validate", "out.glb").stderr, /"cup"/);
});

test("the example picks up its cup with no warning", async () => {
    const space = new Workspace();
    const glb = await space.outputOf(space.run("compile", `${projectRoot}/examples/props/pick_up.spec.py`, "out.glb", "--strict"));
    const [[start], [end]] = await playInThree(glb, ["cup"], [0, 4]);
    assert.ok(start[13] < 0.1 && end[13] > 0.9);
});

test("the example lifts its box with no warning", async () => {
    const space = new Workspace();
    const glb = await space.outputOf(space.run("compile", `${projectRoot}/examples/props/lift.spec.py`, "out.glb", "--strict"));
    const [[start], [end]] = await playInThree(glb, ["box"], [0, 2.6]);
    assert.ok(start[13] < 0.15 && end[13] > 0.85);
});
