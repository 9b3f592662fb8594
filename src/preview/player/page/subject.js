// What the program tells the page. encode_subject.cpp writes it.

/**
 * @typedef {[number, number, number]} Triple
 * @typedef {{label: string, detail: string, first: number, last: number}} Mark
 * @typedef {{name: string, points: Triple[], weights: number[]}} Target
 * @typedef {{level: number, gradient: Triple, stairsDirection: Triple, stairRise: number, stairRun: number}} Ground
 * @typedef {{name: string, fps: number, start: number, lastFrame: number, loop: boolean, ground: Ground,
 *     phases: Mark[], events: Mark[], warnings: Mark[], targets: Target[]}} Clip
 * @typedef {{name: string, role: string, node: number, parentNode: number, isRehung: boolean, hasTrail: boolean,
 *     neutral: [number, number, number, number], axes: Triple[]}} Bone
 * @typedef {{node: number, faces: Triple[][]}} Volume
 * @typedef {{title: string, forward: Triple, ground: Ground, bones: Bone[], clips: Clip[], chosenClip: number,
 *     volumes: Volume[], glb: Uint8Array<ArrayBuffer>}} Subject
 */

/** @param {string} base64 */
function bytesOf(base64) {
    const text = atob(base64);
    const bytes = new Uint8Array(text.length);
    for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
    return bytes;
}

/**
 * @param {string} encoded
 * @returns {Subject}
 */
export function decodeSubject(encoded) {
    const [notes, glb] = encoded.split(".").map(bytesOf);
    return { ...JSON.parse(new TextDecoder().decode(notes)), glb };
}
