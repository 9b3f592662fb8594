// Small rigs, as glTF documents that a test may edit before it packs them.

export function packGlb(document) {
    const json = Buffer.from(JSON.stringify(document));
    const glb = Buffer.alloc(20 + Math.ceil(json.length / 4) * 4, " ");
    glb.write("glTF", 0);
    glb.writeUInt32LE(2, 4);
    glb.writeUInt32LE(glb.length, 8);
    glb.writeUInt32LE(glb.length - 20, 12);
    glb.write("JSON", 16);
    json.copy(glb, 20);
    return glb;
}

/** Node 0 is "Armature", and `[name, parent's name, translation]` gives each joint. */
function skeleton(joints) {
    const nodes = [{ name: "Armature" }, ...joints.map(([name, , translation]) => ({ name, translation }))];
    joints.forEach(([, parentName], i) => {
        const parent = nodes.find(({ name }) => name === parentName);
        parent.children = [...(parent.children ?? []), i + 1];
    });
    const skins = [{ joints: joints.map((_, i) => i + 1) }];
    return { asset: { version: "2.0" }, scene: 0, scenes: [{ nodes: [0] }], nodes, skins };
}

/** Three joints with no role, 1 m apart up the Y axis, so pitch turns about X. */
export function plant() {
    return skeleton([
        ["stalk", "Armature", [0, 0, 0]],
        ["bud", "stalk", [0, 1, 0]],
        ["petal", "bud", [0, 1, 0]],
    ]);
}

/**
 * The plant with an artist's clip of one second, in which the stalk leans.
 * @param {string} name
 * @param {{extras?: object, weights?: number[]}} more `weights` are two keys of two morph targets, for a mesh on node 4.
 */
export function plantWithClip(name, { extras, weights } = {}) {
    const arrays = [[0, 1], [0, 0, 0, 1, 0.6, 0, 0, 0.8], weights ?? [0]];
    const bytes = Buffer.from(new Float32Array(arrays.flat()).buffer);
    const accessors = arrays.map((numbers, i) => ({
        bufferView: 0,
        byteOffset: 4 * arrays.slice(0, i).flat().length,
        componentType: 5126,
        ...(i === 1 ? { type: "VEC4", count: 2 } : { type: "SCALAR", count: numbers.length }),
    }));
    const targets = [{ node: 1, path: "rotation" }, ...(weights ? [{ node: 4, path: "weights" }] : [])];
    const samplers = targets.map((_, i) => ({ input: 0, output: i + 1 }));
    return {
        ...plant(),
        accessors,
        bufferViews: [{ buffer: 0, byteLength: bytes.length }],
        buffers: [{ byteLength: bytes.length, uri: `data:application/octet-stream;base64,${bytes.toString("base64")}` }],
        animations: [{ name, extras, samplers, channels: targets.map((target, sampler) => ({ sampler, target })) }],
    };
}

/** Where the petal is when the stalk has pitched by this many degrees. */
export function petalAt(pitch) {
    const angle = (pitch * Math.PI) / 180;
    return [0, 2 * Math.cos(angle), 2 * Math.sin(angle)];
}

/** A T-posed humanoid with its hips 1 m up. It faces +Z, or -Z if `forward` is -1. */
export function humanoid({ unitsPerMetre = 1, forward = 1 } = {}) {
    const offset = (left, up, ahead) => [left * forward, up, ahead * forward].map((part) => part * unitsPerMetre);
    const limbs = (side, left) => [
        [`UpperArm${side}`, "Chest", offset(0.2 * left, 0.15, 0)],
        [`LowerArm${side}`, `UpperArm${side}`, offset(0.3 * left, 0, 0)],
        [`Hand${side}`, `LowerArm${side}`, offset(0.25 * left, 0, 0)],
        [`UpperLeg${side}`, "Hips", offset(0.1 * left, -0.05, 0)],
        [`LowerLeg${side}`, `UpperLeg${side}`, offset(0, -0.45, 0.01)],
        [`Foot${side}`, `LowerLeg${side}`, offset(0, -0.42, -0.01)],
        [`Toe${side}`, `Foot${side}`, offset(0, -0.08, 0.14)],
    ];
    const document = skeleton([
        ["Hips", "Armature", offset(0, 1, 0)],
        ["Spine", "Hips", offset(0, 0.1, 0)],
        ["Chest", "Spine", offset(0, 0.2, 0)],
        ["Neck", "Chest", offset(0, 0.2, 0)],
        ["Head", "Neck", offset(0, 0.1, 0)],
        ...limbs("L", 1),
        ...limbs("R", -1),
    ]);
    document.nodes[0].scale = Array(3).fill(1 / unitsPerMetre);
    return document;
}

/** The same as VRM 0.x has it: facing -Z, with roles in its metadata and none in its names. */
export function vrm0Humanoid() {
    const document = humanoid({ forward: -1 });
    const humanBones = document.nodes.slice(1).map((node, i) => {
        const [, part, side] = /^(.*?)([LR]?)$/.exec(node.name.replace("Toe", "Toes"));
        node.name = `joint${i + 1}`;
        return { bone: side ? { L: "left", R: "right" }[side] + part : part.toLowerCase(), node: i + 1 };
    });
    return { ...document, extensionsUsed: ["VRM"], extensions: { VRM: { specVersion: "0.0", humanoid: { humanBones } } } };
}

export function jsonOf(glb) {
    return JSON.parse(glb.subarray(20, 20 + glb.readUInt32LE(12)).toString());
}
