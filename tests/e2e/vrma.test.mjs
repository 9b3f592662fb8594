// VRM Animations, written and read, against what three-vrm makes of them.
import assert from "node:assert/strict";
import test from "node:test";
import { VRMLoaderPlugin } from "@pixiv/three-vrm";
import { VRMAnimationLoaderPlugin, VRMLookAtQuaternionProxy, createVRMAnimationClip } from "@pixiv/three-vrm-animation";
import { Euler, Quaternion, Vector3 } from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { addJoint, avatar, detailedHumanoid, playhead, sceneOf, weightsOf, withFace } from "./support/faces.mjs";
import { humanoid, jsonOf, packGlb } from "./support/rigs.mjs";
import { Workspace, assertValid, compile, keyed } from "./support/workspace.mjs";

const BONES = [
    "Hips",
    "Chest",
    "Head",
    "LowerArmL",
    "HandL",
    "Index3L",
    "HandR",
    "LowerLegR",
    "FootR",
    "ToeL",
    "EyeL",
    "EyeR",
];
const FRAMES = [0, 7, 15, 22, 30];

const GESTURE = {
    ...keyed(
        {
            0: { morphs: { happy: 0 } },
            15: {
                UpperArmL: { pitch: 70, roll: -30 },
                LowerArmL: { pitch: 60 },
                Index1L: { pitch: 50 },
                morphs: { happy: 0.5, lookLeft: 0.6, lookDown: 0.3 },
            },
            30: {
                Hips: { yaw: 50, location: [0.1, 0.3, -0.05] },
                Spine: { pitch: 20 },
                Head: { roll: 15 },
                HandR: { yaw: 30 },
                UpperLegR: { pitch: 50 },
                LowerLegR: { pitch: 70 },
                morphs: { aa: 1, Tongue: 0.7, surprised: 0.4, lookLeft: 0.2 },
            },
        },
        "ease_in_out",
    ),
    procedural_layers: [{ type: "blink" }],
    // A retarget lifts soles out of the floor, so they must start above it.
    ik_hints: { feet: "ground_contact" },
};

const load = (glb, plugin) =>
    new GLTFLoader().register((parser) => new plugin(parser)).parseAsync(new Uint8Array(glb).buffer, "");

/** Returns a function from a frame to the avatar's scene. */
async function inThreeVrm(document, vrma) {
    const selfContained = await compile({ duration_frames: 1 }, packGlb(document));
    const { vrm } = (await load(selfContained, VRMLoaderPlugin)).userData;
    const [animation] = (await load(vrma, VRMAnimationLoaderPlugin)).userData.vrmAnimations;
    vrm.scene.add(Object.assign(new VRMLookAtQuaternionProxy(vrm.lookAt), { name: "gaze" }));
    const goTo = playhead(vrm.scene, createVRMAnimationClip(animation, vrm));
    return (frame) => {
        goTo(frame);
        vrm.update(0);
        return vrm.scene;
    };
}

async function vrmaOf(spec, rig, space = new Workspace(), ...options) {
    space.succeed(
        "compile",
        space.writeSpec(spec),
        ...(rig ? [space.write("own.vrm", packGlb(rig))] : []),
        "a.vrma",
        ...options,
    );
    await assertValid(space.read("a.vrma"));
    return space.read("a.vrma");
}

function assertAlike(wantedAt, foundAt, { metres = 0.001, degrees = 0.3, bones = BONES } = {}) {
    for (const frame of FRAMES) {
        const scenes = [wantedAt(frame), foundAt(frame)];
        for (const name of bones) {
            const [one, other] = scenes.map((scene) => scene.getObjectByName(name));
            const distance = one.getWorldPosition(new Vector3()).distanceTo(other.getWorldPosition(new Vector3()));
            const angle =
                (one.getWorldQuaternion(new Quaternion()).angleTo(other.getWorldQuaternion(new Quaternion())) * 180) /
                Math.PI;
            assert.ok(
                distance <= metres && angle <= degrees,
                `${name} is ${distance} m and ${angle} degrees off at frame ${frame}`,
            );
        }
        const [wanted, found] = scenes.map((scene) => scene.getObjectByName("face").morphTargetInfluences);
        assert.ok(
            wanted.every((weight, i) => Math.abs(weight - found[i]) < 0.005),
            `[${found}] is not [${wanted}] at frame ${frame}`,
        );
    }
}

const RULES = [
    { Tongue: { isBinary: true } },
    {
        Tongue: { isBinary: true, overrideMouth: "block" },
        happy: { overrideBlink: "blend", overrideLookAt: "blend", overrideMouth: "blend" },
    },
];

for (const version of [0, 1]) {
    for (const byExpression of [false, true]) {
        const rig = avatar(version, { byExpression, rules: RULES[version] });
        test(`VRM ${version}, looking by ${byExpression ? "expression" : "bone"}: three-vrm, the GLB and the file read back agree`, async () => {
            const space = new Workspace();
            const theirs = await inThreeVrm(rig, await vrmaOf(GESTURE, rig, space));
            assertAlike(await sceneOf(await compile(GESTURE, packGlb(rig))), theirs);
            const readBack = await space.outputOf(space.tryCompile({ source: "a.vrma" }, packGlb(rig)));
            assertAlike(theirs, await sceneOf(readBack), { metres: 0.005, degrees: 1.5 });
        });
    }
}

test("a rig's facing, units and rest pose do not show in the file", async () => {
    const spec = keyed({
        0: {},
        30: { UpperArmL: { pitch: 70 }, LowerArmL: { pitch: 60 }, Hips: { yaw: 40, location: [0, 0.5, 0] } },
    });
    const drooping = humanoid({ forward: -1, unitsPerMetre: 100 });
    for (const [name, angle] of [
        ["UpperArmL", 0.7],
        ["UpperArmR", -0.7],
    ])
        drooping.nodes.find((node) => node.name === name).rotation = new Quaternion()
            .setFromEuler(new Euler(0, 0, angle))
            .toArray();
    const [plain, odd] = [await vrmaOf(spec, humanoid()), await vrmaOf(spec, drooping)];
    assertAlike(await inThreeVrm(avatar(0), plain), await inThreeVrm(avatar(0), odd));
});

test("legs that rest wide apart, with their feet tilted, stand on flat feet when brought together", async () => {
    const rig = humanoid();
    for (const [name, angle] of [
        ["UpperLegL", 0.35],
        ["UpperLegR", -0.35],
    ])
        rig.nodes.find((node) => node.name === name).rotation = new Quaternion()
            .setFromEuler(new Euler(0, 0, angle))
            .toArray();
    const together = { UpperLegL: { roll: 20 }, UpperLegR: { roll: -20 } };
    const sceneAt = await inThreeVrm(avatar(1), await vrmaOf(keyed({ 0: together, 9: together }), rig));
    assert.ok(
        sceneAt(0).getObjectByName("FootL").getWorldQuaternion(new Quaternion()).angleTo(new Quaternion()) < 0.02,
    );
});

test("the file has only what the standard allows", async () => {
    const { nodes, animations, extensions } = jsonOf(
        await vrmaOf(GESTURE, avatar(1), undefined, "--optimize", "--target", "three"),
    );
    const {
        specVersion,
        humanoid: { humanBones },
        expressions,
        lookAt,
    } = extensions.VRMC_vrm_animation;
    assert.equal(specVersion, "1.0");
    assert.deepEqual(
        [Object.keys(expressions.preset), Object.keys(expressions.custom)],
        [["aa", "blink", "happy", "surprised"], ["Tongue"]],
    );
    assert.ok(!humanBones.leftEye && humanBones.leftIndexDistal && nodes[lookAt.node]);
    const joints = Object.values(humanBones).map(({ node }) => node);
    const moved = animations[0].channels.filter(
        ({ target }) => joints.includes(target.node) && target.path !== "rotation",
    );
    assert.deepEqual(
        moved.map(({ target }) => target),
        [{ node: humanBones.hips.node, path: "translation" }],
    );
    assert.ok(animations[0].samplers.every(({ interpolation }) => interpolation === "LINEAR"));
});

test("root motion goes to the hips, and a rig with no face still gives expressions", async () => {
    const space = new Workspace();
    const spec = {
        ...keyed({ 0: { morphs: { happy: 1 } }, 30: { morphs: { happy: 1 } } }),
        root_motion: { velocity: [0, 1, 0] },
    };
    const sceneAt = await inThreeVrm(avatar(1), await vrmaOf(spec, undefined, space, "--strict"));
    const ahead = (frame) => sceneAt(frame).getObjectByName("Hips").getWorldPosition(new Vector3()).z;
    assert.ok(Math.abs(ahead(30) - ahead(0) - 1 / 0.95) < 0.01);
    assert.ok(Math.abs(sceneAt(9).getObjectByName("face").morphTargetInfluences[0] - 0.8) < 1e-4);
});

test("a file's hips are measured from height 0, as three-vrm measures them", async () => {
    const space = new Workspace();
    await vrmaOf({ duration_frames: 9 }, humanoid(), space);
    const json = jsonOf(space.read("a.vrma"));
    for (const side of ["left", "right"]) {
        const { humanBones } = json.extensions.VRMC_vrm_animation.humanoid;
        delete json.nodes[humanBones[`${side}Foot`].node].children;
        delete humanBones[`${side}Toes`];
    }
    const toeless = {
        asset: json.asset,
        nodes: json.nodes.map(({ translation, children }) => ({ translation, children })),
        extensions: json.extensions,
    };
    const { ground } = JSON.parse(
        space.succeed("inspect", space.write("b.vrma", packGlb(toeless)), "--format", "json").stdout,
    );
    assert.ok(Math.abs(ground) < 1e-4, `the ground is at ${ground}`);
});

test("bones that VRM requires are made up for a simpler rig", async () => {
    const rig = humanoid();
    const kept = ["Armature", "Hips", "Spine", "Chest", "UpperArmL", "UpperArmR", "UpperLegL", "UpperLegR"];
    const nodes = rig.nodes.filter(({ name }) => kept.includes(name));
    for (const node of nodes)
        node.children = node.children.map((child) => nodes.indexOf(rig.nodes[child])).filter((child) => child >= 0);
    for (const node of nodes) if (node.children.length === 0) delete node.children;
    const simple = { ...rig, nodes, skins: [{ joints: kept.slice(1).map((_, i) => i + 1) }] };
    const { humanBones } = jsonOf(await vrmaOf({ duration_frames: 9 }, simple)).extensions.VRMC_vrm_animation.humanoid;
    for (const name of ["head", "leftLowerArm", "rightHand", "rightLowerLeg", "leftFoot"])
        assert.ok(humanBones[name], name);
});

test("eyes that are posed become the gaze, and a gaze turns another rig's eyes or moves its ARKit targets", async () => {
    const space = new Workspace();
    const eye = { yaw: -21, pitch: -7 };
    await vrmaOf(
        keyed({ 0: { EyeL: { yaw: 70 }, EyeR: { yaw: 70 } }, 13: { EyeL: eye, EyeR: eye } }),
        detailedHumanoid(-1),
        space,
    );
    const onto = (rig) => space.outputOf(space.tryCompile({ source: "a.vrma" }, packGlb(rig)));
    const sceneAt = await sceneOf(await onto(detailedHumanoid()));
    const turn = (frame) =>
        new Euler()
            .setFromQuaternion(sceneAt(frame).getObjectByName("EyeL").quaternion, "YXZ")
            .toArray()
            .slice(0, 2)
            .map((angle) => Math.round((angle * 180) / Math.PI) + 0);
    assert.deepEqual(
        [turn(0), turn(13)],
        [
            [0, 35],
            [-7, -21],
        ],
    );
    const at = await weightsOf(
        await onto(withFace(["eyeLookOutLeft", "eyeLookOutRight", "eyeLookUpLeft", "eyeLookDownLeft"])),
    );
    assert.deepEqual(
        at(13).map((weight) => Math.round(100 * weight)),
        [0, 60, 20, 0],
    );
});

test("what a .vrma cannot hold is refused or noted", () => {
    const space = new Workspace();
    const said = (status, spec, ...args) => {
        const result = space.run("compile", spec, ...args);
        assert.equal(result.status, status, result.stderr);
        return result.stderr;
    };
    assert.match(said(1, space.writeSpec({ duration_frames: 9 }), "builtin:quadruped", "a.vrma"), /is for humanoids/);
    assert.match(said(1, "clip.spec.py", "a.vrma", "--rest-clip"), /holds one clip/);
    assert.match(said(1, space.writeSpec({ duration_frames: 9, additive: true }), "a.vrma"), /cannot be additive/);
    space.write(
        "two.spec.py",
        'ANIMATIONS = [{"name": "a", "duration_frames": 9}, {"name": "b", "duration_frames": 9}]',
    );
    assert.match(said(1, "two.spec.py", "a.vrma"), /holds one clip, and this one would have 2/);
    assert.ok(!space.has("a.vrma"));
    const rig = withFace(["Puff"]);
    addJoint(rig, "antenna", "Head", [0, 0.2, 0]);
    const spec = space.writeSpec(keyed({ 0: {}, 9: { antenna: { pitch: 9 }, morphs: { Puff: 1 } } }));
    assert.match(
        said(0, spec, space.write("rig.glb", packGlb(rig)), "a.vrma", "--strict"),
        /no place for "antenna"[^]*expressions of their names: "Puff"|expressions of their names: "Puff"[^]*no place for "antenna"/,
    );
    assert.match(
        said(0, space.writeSpec(GESTURE), space.write("in.vrm", packGlb(avatar(1))), "out.vrm"),
        /note\[keys-in-vrm\][^]*\.vrma/,
    );
});

test("only a .vrma of animspec's own is replaced, and never one that is read", async () => {
    const space = new Workspace();
    await vrmaOf({ duration_frames: 9 }, undefined, space);
    await vrmaOf({ duration_frames: 12 }, undefined, space);
    space.refuse("a.vrma", "compile", "clip.spec.py", "a.vrma", "a.vrma", "--overwrite");
    space.refuse(space.write("theirs.vrma", packGlb(humanoid())), "compile", "clip.spec.py", "theirs.vrma");
});

test("diff compares expressions and gaze", async () => {
    const space = new Workspace();
    const write = async (name, morphs) => space.write(name, await vrmaOf(keyed({ 0: {}, 9: { morphs } })));
    await write("one.vrma", { happy: 1, lookUp: 1 });
    assert.match(space.run("diff", "one.vrma", await write("two.vrma", { happy: 0.5, lookUp: 1 })).stdout, /"happy"/);
    assert.match(
        space.run("diff", "one.vrma", await write("two.vrma", { happy: 1, lookUp: 0.5 })).stdout,
        /"look(Up|Down)"/,
    );
});

test("a build writes one for each clip, or for a bundle", async () => {
    const space = new Workspace();
    const toml = (format) =>
        `[build]\nspecs = ["*.spec.py"]\nformat = "${format}"\n[[bundle]]\nspecs = ["clip.spec.py"]\nout = "one.vrma"\n`;
    const wanted = await vrmaOf(keyed({ 0: {}, 9: { Head: { pitch: 9 } } }), undefined, space);
    space.write("animspec.toml", toml("vrma"));
    space.succeed("build", "--strict");
    assert.deepEqual([space.read("generated/clip.vrma"), space.read("one.vrma")], [wanted, wanted]);
    assert.match(space.read("generated/manifest.json").toString(), /clip\.vrma/);
    space.write("animspec.toml", toml("glb"));
    space.succeed("build");
    assert.ok(space.has("generated/clip.glb"));
    assert.deepEqual(space.read("one.vrma"), wanted);
});
