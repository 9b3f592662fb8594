// What the program tells the page. page.cpp writes it.

/**
 * @typedef {[number, number, number]} Triple
 * @typedef {[number, number, number, number]} Turn
 * @typedef {{label: string, detail: string, first: number, last: number, bones: string[]}} Mark
 * @typedef {{name: string, points: Triple[], weights: number[]}} Target
 * @typedef {{level: number, gradient: Triple, stairsDirection: Triple, stairRise: number, stairRun: number}} Ground
 * @typedef {{neutral: "rest" | "standing", hasLocalAxes: boolean, hasNegativeFlexion: boolean, hipHeight: number}} Conventions
 * @typedef {{name: string, fps: number, start: number, lastFrame: number, loop: boolean, ground: Ground,
 *     conventions: Conventions, phasesArrive: boolean, phases: Mark[], contacts: Mark[], events: Mark[],
 *     warnings: Mark[], remarks: Mark[], targets: Target[]}} Clip
 * @typedef {{rotation: Turn, position: Triple, axes: Triple[], moves: Triple[]}} Zero
 * @typedef {{name: string, nameInSpec: string, role: string, node: number, parentNode: number, isRehung: boolean,
 *     hasTrail: boolean, isCentre: boolean, rest: Zero, standing: Zero, shapes: Record<string, Turn>}} Bone
 * @typedef {{node: number, name: string, mass: number, centre: Triple, faces: Triple[][]}} Volume
 * @typedef {{title: string, forward: Triple, ground: Ground, hipHeight: number, conventions: Conventions, bones: Bone[],
 *     clips: Clip[], chosenClip: number, volumes: Volume[], glb: Uint8Array<ArrayBuffer>}} Subject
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
