// Plays a GLB's clip in three.js.
import { AnimationMixer, LoopOnce } from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";

/** @type {import("./motion.mjs").Engine} */
export async function playInThree(glb, joints, times) {
    const { scene, animations } = await new GLTFLoader().parseAsync(new Uint8Array(glb).buffer, "");
    const nodes = joints.map((name) => scene.getObjectByName(name));
    const mixer = new AnimationMixer(scene);
    const action = mixer.clipAction(animations[0]).setLoop(LoopOnce, 1);
    action.clampWhenFinished = true;
    return times.map((time) => {
        action.reset().play();
        mixer.setTime(time);
        scene.updateMatrixWorld();
        return nodes.map((node) => node.matrixWorld.toArray());
    });
}
