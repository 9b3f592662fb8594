// The selected bone in a spec's own terms: character space, and anatomical angles from neutral.
import * as THREE from "three";
import { element, setText } from "./dom.js";
import { positionOf } from "./figure.js";

/** @import {Joint} from "./figure.js" */

/**
 * Against the bone that it moves with, which need not be its node's parent.
 * @param {Joint} joint
 * @param {Joint[]} joints
 */
function rotationOf(joint, joints) {
    const parent = joint.isRehung && joints.find((other) => other.node === joint.parentNode);
    if (!parent) return joint.object.quaternion.clone();
    const [above, own] = [parent, joint].map(({ object }) => object.getWorldQuaternion(new THREE.Quaternion()));
    return above.conjugate().multiply(own);
}

/**
 * Pitch, yaw and roll in radians: of the two sets that give the turn, the smaller.
 * @param {Joint} joint
 * @param {Joint[]} joints
 */
function anglesOf(joint, joints) {
    const turn = rotationOf(joint, joints).multiply(new THREE.Quaternion(...joint.neutral).conjugate());
    const [pitch, yaw, roll] = joint.axes.map((axis) => new THREE.Vector3(...axis));
    // The axes may be a left-handed set, whose roll is about the frame's -Z.
    const third = pitch.clone().cross(yaw);
    const vector = new THREE.Vector3(turn.x, turn.y, turn.z);
    const inFrame = new THREE.Quaternion(vector.dot(pitch), vector.dot(yaw), vector.dot(third), turn.w).normalize();
    const { x, y, z } = new THREE.Euler().setFromQuaternion(inFrame, "ZYX");
    const direct = [x, y, z * Math.sign(third.dot(roll))];
    const overTheTop = [x, -y, direct[2]].map((angle) => (angle > 0 ? angle - Math.PI : angle + Math.PI));
    return Math.hypot(...direct) <= Math.hypot(...overTheTop) ? direct : overTheTop;
}

/**
 * With no "-0.0".
 * @param {number} number
 * @param {number} digits
 */
const fixed = (number, digits) => Number(number.toFixed(digits)).toFixed(digits);

/**
 * @param {Joint[]} joints
 * @param {number} chosen
 * @param {THREE.Vector3} forward
 */
export function showReadout(joints, chosen, forward) {
    const joint = joints[chosen];
    element("readout").hidden = !joint;
    if (!joint) return;
    const up = new THREE.Vector3(0, 1, 0);
    for (const [id, axis] of Object.entries({ right: forward.clone().cross(up), forward, up }))
        setText(id, `${fixed(positionOf(joint).dot(axis), 3)} m`);
    const degrees = anglesOf(joint, joints).map(THREE.MathUtils.radToDeg);
    ["pitch", "yaw", "roll"].forEach((id, i) => setText(id, `${fixed(degrees[i], 1)}\u00b0`));
}
