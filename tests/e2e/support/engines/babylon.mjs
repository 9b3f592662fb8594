// Plays a GLB's clip in Babylon.js, with no display.
import "@babylonjs/core/Animations/animatable.js";
import { NullEngine } from "@babylonjs/core/Engines/nullEngine.js";
import { LoadAssetContainerAsync } from "@babylonjs/core/Loading/sceneLoader.js";
import { MeshoptCompression } from "@babylonjs/core/Meshes/Compression/meshoptCompression.js";
import { Logger } from "@babylonjs/core/Misc/logger.js";
import { Scene } from "@babylonjs/core/scene.js";
import "@babylonjs/loaders/glTF/2.0/glTFLoader.js";
import "@babylonjs/loaders/glTF/2.0/Extensions/EXT_meshopt_compression.js";
import { GLTFLoaderAnimationStartMode } from "@babylonjs/loaders/glTF/glTFFileLoader.js";
import { MeshoptDecoder } from "three/addons/libs/meshopt_decoder.module.js";

// Babylon.js would fetch this decoder from the web, and run it in a Worker.
globalThis.MeshoptDecoder = { ...MeshoptDecoder, useWorkers() {} };
const decoding = Object.assign(Object.create(MeshoptCompression.prototype), { _decoderModulePromise: MeshoptDecoder.ready });
Object.defineProperty(MeshoptCompression, "Default", { value: decoding });

Logger.LogLevels = Logger.WarningLogLevel | Logger.ErrorLogLevel; // Or each new engine prints its version.

/** @type {import("./motion.mjs").Engine} */
export async function playInBabylon(glb, joints, times) {
    const engine = new NullEngine();
    try {
        const scene = new Scene(engine);
        scene.useRightHandedSystem = true; // Or the loader mirrors the model.
        const { animationGroups, transformNodes } = await LoadAssetContainerAsync(new Uint8Array(glb), scene, {
            pluginExtension: ".glb",
            pluginOptions: { gltf: { animationStartMode: GLTFLoaderAnimationStartMode.NONE } },
        });
        const nodes = joints.map((joint) => transformNodes.find(({ name }) => name === joint));
        const clip = animationGroups[0].start().pause();
        // The loader counts frames at a rate of its own.
        const { framePerSecond } = clip.targetedAnimations[0].animation;
        return times.map((time) => {
            clip.goToFrame(time * framePerSecond);
            return nodes.map((node) => Array.from(node.computeWorldMatrix(true).asArray()));
        });
    } finally {
        engine.dispose();
    }
}
