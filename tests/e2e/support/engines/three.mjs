// Plays a GLB's clip in three.js.
import { AnimationMixer, LoopOnce } from "three";
import { MeshoptDecoder } from "three/addons/libs/meshopt_decoder.module.js";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";

const loader = new GLTFLoader().setMeshoptDecoder(MeshoptDecoder);

/** @type {import("./motion.mjs").Engine} */
export async function playInThree(glb, joints, times) {
    const { scene, animations } = await loader.parseAsync(new Uint8Array(glb).buffer, "");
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
