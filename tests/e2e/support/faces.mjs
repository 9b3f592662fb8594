// Humanoids with faces, as plain glTF and as each version of VRM has them.
import { AnimationMixer, LoopOnce } from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { humanoid } from "./rigs.mjs";

export function addJoint(document, name, parentName, translation) {
    const parent = document.nodes.find((node) => node.name === parentName);
    parent.children = [...(parent.children ?? []), document.nodes.length];
    document.skins[0].joints.push(document.nodes.length);
    document.nodes.push({ name, translation });
}

/** Hangs a triangle from a joint. Each of its morph targets moves it 10 cm further along X than the last. */
export function addMesh(document, name, parentName, targetNames, weights = targetNames.map(() => 0)) {
    const push = (list, item) => (document[list] ??= []).push(item) - 1;
    const points = (rows) => {
        const bytes = Buffer.from(new Float32Array(rows.flat()).buffer);
        const uri = `data:application/octet-stream;base64,${bytes.toString("base64")}`;
        const buffer = push("buffers", { byteLength: bytes.length, uri });
        const bound = (pick) => [0, 1, 2].map((axis) => Math.fround(pick(...rows.map((row) => row[axis]))));
        const bufferView = push("bufferViews", { buffer, byteLength: bytes.length });
        return push("accessors", {
            bufferView,
            componentType: 5126,
            count: 3,
            type: "VEC3",
            min: bound(Math.min),
            max: bound(Math.max),
        });
    };
    const attributes = {
        POSITION: points([
            [-0.1, 0, 0.1],
            [0.1, 0, 0.1],
            [0, 0.2, 0.1],
        ]),
    };
    const targets = targetNames.map((_, i) => ({ POSITION: points(Array(3).fill([0.1 * (i + 1), 0, 0])) }));
    const mesh = push("meshes", { primitives: [{ attributes, targets }], weights, extras: { targetNames } });
    const parent = document.nodes.find((node) => node.name === parentName);
    parent.children = [...(parent.children ?? []), push("nodes", { name, mesh })];
    return document;
}

export const withFace = (targetNames, weights) => addMesh(humanoid(), "face", "Head", targetNames, weights);

/** A humanoid with eyes, and an index finger on each hand. */
export function detailedHumanoid(forward = 1) {
    const document = humanoid({ forward });
    for (const [side, left] of Object.entries({ L: forward, R: -forward })) {
        addJoint(document, `Eye${side}`, "Head", [0.03 * left, 0.08, 0.08 * forward]);
        ["Hand", "Index1", "Index2"].forEach((parent, i) =>
            addJoint(document, `Index${i + 1}${side}`, parent + side, [(i === 0 ? 0.09 : 0.03) * left, 0, 0]),
        );
    }
    return document;
}

function vrmBones(document) {
    const renamed = { Toe: "Toes", Index1: "IndexProximal", Index2: "IndexIntermediate", Index3: "IndexDistal" };
    return document.skins[0].joints.map((node) => {
        const [, part, side] = /^(.*?)([LR]?)$/.exec(document.nodes[node].name);
        return [side ? { L: "left", R: "right" }[side] + (renamed[part] ?? part) : part.toLowerCase(), node];
    });
}

// Each expression works one target: VRM 1's name, VRM 0.x's preset and name, and the weight.
/** @type {[string, string, string, number][]} */
const EXPRESSIONS = [
    ["happy", "joy", "Joy", 0.8],
    ["blink", "blink", "Blink", 1],
    ["aa", "a", "A", 1],
    ["surprised", "unknown", "Surprised", 1],
    ["Tongue", "unknown", "Tongue", 1],
    ["lookLeft", "lookleft", "LookLeft", 1],
    ["lookDown", "lookdown", "LookDown", 1],
    ["blinkLeft", "blink_l", "Blink_L", 1],
    ["blinkRight", "blink_r", "Blink_R", 1],
];

// For a line of sight of 60 degrees.
const EYE_TURNS = { HorizontalInner: 20, HorizontalOuter: 30, VerticalDown: 15, VerticalUp: 15 };

/**
 * Its targets are m0, m1 and so on, in the order of `EXPRESSIONS`.
 * @param {number} version 0 or 1.
 * @param {{rules?: object, byExpression?: boolean}} options `rules` are further keys, by expression.
 */
export function avatar(version, { rules = {}, byExpression = false } = {}) {
    const document = detailedHumanoid(version === 0 ? -1 : 1);
    const bones = vrmBones(document);
    addMesh(
        document,
        "face",
        "Head",
        EXPRESSIONS.map((_, i) => `m${i}`),
    );
    const ranges = (prefix, sight, result) =>
        Object.fromEntries(
            Object.entries(EYE_TURNS).map(([way, turn]) => [
                prefix + way,
                {
                    [sight]: 60,
                    [result]: byExpression ? 1 : turn,
                    ...(version === 0 && { curve: [0, 0, 0, 1, 1, 1, 1, 0] }),
                },
            ]),
        );
    if (version === 0) {
        const blendShapeGroups = EXPRESSIONS.map(([own, presetName, name, weight], index) => ({
            name,
            presetName,
            binds: [{ mesh: 0, index, weight: 100 * weight }],
            ...rules[own],
        }));
        const VRM = {
            specVersion: "0.0",
            meta: {},
            humanoid: { humanBones: bones.map(([bone, node]) => ({ bone, node })) },
            blendShapeMaster: { blendShapeGroups },
            firstPerson: {
                lookAtTypeName: byExpression ? "BlendShape" : "Bone",
                ...ranges("lookAt", "xRange", "yRange"),
            },
        };
        return { ...document, extensionsUsed: ["VRM"], extensions: { VRM } };
    }
    const expressions = { preset: {}, custom: {} };
    EXPRESSIONS.forEach(([name, , , weight], index) => {
        const morphTargetBinds = [{ node: document.nodes.length - 1, index, weight }];
        expressions[name === "Tongue" ? "custom" : "preset"][name] = { morphTargetBinds, ...rules[name] };
    });
    const VRMC_vrm = {
        specVersion: "1.0",
        meta: { name: "test", authors: ["test"], licenseUrl: "https://vrm.dev/licenses/1.0/" },
        humanoid: { humanBones: Object.fromEntries(bones.map(([bone, node]) => [bone, { node }])) },
        expressions,
        lookAt: { type: byExpression ? "expression" : "bone", ...ranges("rangeMap", "inputMaxValue", "outputScale") },
    };
    return { ...document, extensionsUsed: ["VRMC_vrm"], extensions: { VRMC_vrm } };
}

/** Returns a function that sets `root` to a frame of `clip`. */
export function playhead(root, clip) {
    const mixer = new AnimationMixer(root);
    const action = mixer.clipAction(clip).setLoop(LoopOnce, 1);
    action.clampWhenFinished = true;
    return (frame) => {
        action.reset().play();
        mixer.setTime(Math.fround(frame / 30));
    };
}

/** Plays a GLB's last clip in three.js. Returns a function from a frame to the scene. */
export async function sceneOf(glb) {
    const { scene, animations } = await new GLTFLoader().parseAsync(new Uint8Array(glb).buffer, "");
    const goTo = playhead(scene, animations.at(-1));
    return (frame) => {
        goTo(frame);
        return scene;
    };
}

/** The same, with a function from a frame to one mesh's weights. */
export async function weightsOf(glb, mesh = "face") {
    const sceneAt = await sceneOf(glb);
    return (frame) => [...sceneAt(frame).getObjectByName(mesh).morphTargetInfluences];
}
