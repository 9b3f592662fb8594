// FBX and BVH files as rigs.
import assert from "node:assert/strict";
import test from "node:test";
import { fbx } from "./support/fbx.mjs";
import { jsonOf } from "./support/rigs.mjs";
import { Workspace, keyed } from "./support/workspace.mjs";

const bvh = `HIERARCHY
ROOT base { OFFSET 0 0 0 CHANNELS 6 Xposition Yposition Zposition Zrotation Xrotation Yrotation
JOINT tip { OFFSET 0 1 0 CHANNELS 3 Zrotation Xrotation Yrotation End Site { OFFSET 0 1 0 } } }
MOTION
Frames: 2
Frame Time: 0.04
0 0 0 0 0 0 0 0 0
1 0 0 0 0 0 30 0 0
`;
const pixel = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==";

function compileOn(name, bytes, workspace = new Workspace()) {
    const spec = workspace.writeSpec(keyed({ 0: {}, 20: { tip: { pitch: 20 } } }));
    return workspace.run("compile", spec, workspace.write(name, bytes), "out.glb");
}

async function documentOn(name, bytes, workspace = new Workspace()) {
    const glb = await workspace.outputOf(compileOn(name, bytes, workspace));
    return { glb, ...jsonOf(glb) };
}

function assertNear(numbers, wanted) {
    assert.ok(wanted.every((number, i) => Math.abs(number - numbers[i]) < 1e-5), `${numbers} is not ${wanted}`);
}

test("an FBX rests in its bind pose, in metres with Y up, with its mesh and clip", async () => {
    const { glb, nodes, meshes, materials, accessors, animations } = await documentOn("rig.fbx", fbx);
    assertNear(nodes.find((node) => node.name === "tip").translation, [0, 0, 1]);
    const positions = accessors[meshes[0].primitives[0].attributes.POSITION];
    assertNear([...positions.min, ...positions.max], [0, 1, 0, 0.5, 2, 0]);
    assertNear(materials[0].pbrMetallicRoughness.baseColorFactor, [1, 0.5, 0]);
    assert.deepEqual([animations[0].name, animations[0].extras.fps], ["Rise", 24]);
    assertNear(accessors[animations[0].samplers[0].input].max, [2]);
    assert.ok(glb.equals((await documentOn("rig.fbx", fbx)).glb));
});

test("a texture beside an FBX is embedded", async () => {
    const workspace = new Workspace();
    workspace.write("cloth.png", Buffer.from(pixel, "base64"));
    const { glb, materials } = await documentOn("rig.fbx", fbx, workspace);
    assert.equal(materials[0].pbrMetallicRoughness.baseColorTexture.index, 0);
    assert.ok(glb.includes(workspace.read("cloth.png")));
});

test("a BVH works as a rig", async () => {
    const { nodes, animations } = await documentOn("take.bvh", bvh);
    assertNear(nodes[1].translation, [0, 1, 0]);
    assert.deepEqual([animations[0].name, animations[0].extras.fps], ["take", 25]);
});

test("a damaged file gives a diagnostic", () => {
    const damaged = {
        "empty.fbx": "",
        "cut.fbx": fbx.slice(0, fbx.length / 2),
        "cut.bvh": bvh.slice(0, -8),
        "wide.bvh": bvh.replace("30 0 0", "30 0 0 0"),
        "timeless.bvh": bvh.replace("0.04", "0"),
        "deep.bvh": `HIERARCHY ROOT a { ${"JOINT b { ".repeat(200_000)}`,
    };
    for (const [name, bytes] of Object.entries(damaged)) {
        const result = compileOn(name, bytes);
        assert.equal(result.status, 1, name);
        assert.match(result.stderr, /invalid-rig/, name);
    }
});
