// Compares what two engines played, in the way that --tolerance is defined.
import assert from "node:assert/strict";
import { Matrix4, Vector3 } from "three";

/** @typedef {number[][][]} Motion For each time and joint, a world matrix by columns, in glTF's axes. */
/** @typedef {(glb: Uint8Array, joints: string[], times: number[]) => Promise<Motion>} Engine */

const PROBES = [new Vector3(), new Vector3(0.1, 0, 0), new Vector3(0, 0.1, 0), new Vector3(0, 0, 0.1)];

/**
 * How far apart two matrices put a joint, or a point 10 cm along one of its axes. The rig must be in metres.
 * @param {number[]} wanted
 * @param {number[]} found
 */
function errorMm(wanted, found) {
    const [first, second] = [wanted, found].map((elements) => new Matrix4().fromArray(elements));
    const gaps = PROBES.map((probe) => probe.clone().applyMatrix4(first).distanceTo(probe.clone().applyMatrix4(second)));
    return 1000 * Math.max(...gaps);
}

/**
 * The largest error, with the indices of its time and joint.
 * @param {Motion} wanted
 * @param {Motion} found
 */
export function largestError(wanted, found) {
    const errors = wanted.flatMap((pose, frame) =>
        pose.map((matrix, joint) => ({ mm: errorMm(matrix, found[frame][joint]), frame, joint })),
    );
    assert.ok(errors.every(({ mm }) => Number.isFinite(mm)), "a joint's matrix is not finite");
    return errors.reduce((largest, error) => (error.mm > largest.mm ? error : largest));
}
