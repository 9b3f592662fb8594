// Reads a GLB, or as much of it as three.js can decode with nothing but this page.
import { MeshoptDecoder } from "three/addons/libs/meshopt_decoder.module.js";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";

/** @typedef {Record<string, any>} Json */

/** @param {Json} json */
function dropTextures(json) {
    for (const material of json.materials ?? []) {
        const { baseColorFactor } = material.pbrMetallicRoughness ?? {};
        for (const key of Object.keys(material)) delete material[key];
        material.pbrMetallicRoughness = { baseColorFactor };
    }
}

/** @param {Json} json */
function dropMeshes(json) {
    for (const node of json.nodes ?? []) {
        for (const key of ["mesh", "skin", "extensions"]) delete node[key];
    }
    for (const clip of json.animations ?? [])
        clip.channels = clip.channels.filter((/** @type {Json} */ channel) => channel.target.path !== "weights");
}

/**
 * @param {Uint8Array<ArrayBuffer>} glb
 * @param {(json: Json) => void} edit
 */
function edited(glb, edit) {
    const jsonEnd = 20 + new DataView(glb.buffer).getUint32(12, true);
    const json = JSON.parse(new TextDecoder().decode(glb.subarray(20, jsonEnd)));
    edit(json);
    const text = new TextEncoder().encode(JSON.stringify(json));
    const padded = Math.ceil(text.length / 4) * 4;
    const result = new Uint8Array(20 + padded + glb.length - jsonEnd).fill(0x20);
    result.set(glb.subarray(0, 20));
    result.set(text, 20);
    result.set(glb.subarray(jsonEnd), 20 + padded);
    new DataView(result.buffer).setUint32(8, result.length, true);
    new DataView(result.buffer).setUint32(12, padded, true);
    return result;
}

const FALLBACKS = [
    { edit: dropTextures, notice: "The textures cannot be decoded, so plain colours are shown." },
    { edit: dropMeshes, notice: "The mesh cannot be decoded, so the skeleton is shown." },
];

/** @param {Uint8Array<ArrayBuffer>} glb */
export async function loadGltf(glb) {
    const loader = new GLTFLoader().setMeshoptDecoder(MeshoptDecoder);
    try {
        return { gltf: await loader.parseAsync(glb.buffer, ""), notice: "" };
    } catch (error) {
        for (const { edit, notice } of FALLBACKS) {
            const gltf = await loader.parseAsync(edited(glb, edit).buffer, "").catch(() => undefined);
            if (gltf) return { gltf, notice };
        }
        throw error;
    }
}
