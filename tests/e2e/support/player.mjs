// Plays a GLB's clip as a three.js game would.
import assert from "node:assert/strict";
import { AnimationMixer, LoopOnce, Vector3 } from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";

export async function play(glb) {
    const gltf = await new GLTFLoader().parseAsync(new Uint8Array(glb).buffer, "");
    const nodes = await gltf.parser.getDependencies("node");
    const json = gltf.parser.json;
    const clip = gltf.animations.at(-1);
    const mixer = new AnimationMixer(gltf.scene);
    const action = mixer.clipAction(clip).setLoop(LoopOnce, 1);
    action.clampWhenFinished = true;

    /** The world position of a node, given by name or index, at a frame that need not be whole. */
    function position(node, frame, fps = 30) {
        action.reset().play();
        mixer.setTime(frame / fps);
        const index = typeof node === "number" ? node : json.nodes.findIndex(({ name }) => name === node);
        return nodes[index].getWorldPosition(new Vector3());
    }
    return { json, clip, position };
}

/** The default slack is the compiler's default tolerance. */
export function assertAt(position, wanted, slack = 1e-4) {
    const distance = position.distanceTo(new Vector3(...wanted));
    assert.ok(distance <= slack, `[${[...position]}] is ${distance} m from [${[...wanted]}]`);
}
