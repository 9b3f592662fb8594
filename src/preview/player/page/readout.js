// The selected bone as a pose of the clip's spec would state it. src/authoring/readout.cpp does the same for `sample`.
import * as THREE from "three";
import { element, setText } from "./dom.js";
import { positionOf } from "./figure.js";

/** @import {Joint} from "./figure.js" */
/** @import {Conventions, Subject} from "./subject.js" */

const PLAINLY_THAT_SHAPE = THREE.MathUtils.degToRad(6);
const AXIS_NAMES = ["pitch", "yaw", "roll"];

/**
 * Against the bone that it moves with, which need not be its node's parent.
 * @param {Joint} joint
 * @param {Joint[]} joints
 */
function localOf(joint, joints) {
    const local = { position: joint.object.position.clone(), rotation: joint.object.quaternion.clone() };
    const parent = joint.isRehung && joints.find((other) => other.node === joint.parentNode);
    if (parent) parent.object.matrixWorld.clone().invert().multiply(joint.object.matrixWorld).decompose(local.position, local.rotation, new THREE.Vector3());
    return local;
}

/**
 * The shape that the fingers of a joint's hand are in, which their angles add to.
 * @param {Joint} joint
 * @param {Joint[]} joints
 * @param {Conventions} conventions
 */
function shapeOf(joint, joints, conventions) {
    const fingers = joints.filter(({ role, shapes }) => shapes.open && role.at(-1) === joint.role.at(-1));
    if (!fingers.length || !(fingers.includes(joint) || /^Hand[LR]$/.test(joint.role))) return undefined;
    const missOf = (/** @type {string} */ name) =>
        fingers.reduce((sum, finger) => sum + localOf(finger, joints).rotation.angleTo(new THREE.Quaternion(...finger.shapes[name])), 0) / fingers.length;
    const [nearest] = Object.keys(fingers[0].shapes).sort((a, b) => missOf(a) - missOf(b));
    if (missOf(nearest) < PLAINLY_THAT_SHAPE) return nearest;
    return conventions.neutral === "standing" ? "relaxed" : undefined;
}

/**
 * Pitch, yaw and roll in radians: of the two sets that give the turn, the smaller.
 * @param {THREE.Quaternion} turn
 * @param {THREE.Vector3[]} axes
 */
function anglesOf(turn, [pitch, yaw, roll]) {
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
 * @param {Joint} joint
 * @param {Joint[]} joints
 * @param {Conventions} conventions
 */
function numbersOf(joint, joints, conventions) {
    const zero = joint[conventions.neutral];
    const { position, rotation } = localOf(joint, joints);
    const shape = shapeOf(joint, joints, conventions);
    const ownAxes = [0, 1, 2].map((i) => new THREE.Vector3().setComponent(i, 1).applyQuaternion(new THREE.Quaternion(...zero.rotation)));
    const [axes, moves] = [zero.axes, zero.moves].map((rows) => (conventions.hasLocalAxes ? ownAxes : rows.map((row) => new THREE.Vector3(...row))));
    const from = new THREE.Quaternion(...((shape && joint.shapes[shape]) || zero.rotation));
    const degrees = anglesOf(rotation.multiply(from.conjugate()), axes).map(THREE.MathUtils.radToDeg);
    if (conventions.hasNegativeFlexion && /^Lower(Arm|Leg)/.test(joint.role)) degrees[0] *= -1;
    position.sub(new THREE.Vector3(...zero.position));
    return { degrees, location: moves.map((move) => move.dot(position)), shape: joint.shapes.open ? undefined : shape };
}

/**
 * With no "-0".
 * @param {number} number
 * @param {number} digits
 */
const rounded = (number, digits) => Number(number.toFixed(digits)) + 0;

/**
 * @param {Subject} subject
 * @param {Conventions} conventions
 * @param {Joint[]} joints
 * @param {number} chosen
 */
export function showReadout(subject, conventions, joints, chosen) {
    const joint = joints[chosen];
    element("readout").hidden = !joint;
    if (!joint) return;
    const [forward, up] = [new THREE.Vector3(...subject.forward), new THREE.Vector3(0, 1, 0)];
    for (const [id, axis] of Object.entries({ right: forward.clone().cross(up), forward, up }))
        setText(id, `${rounded(positionOf(joint).dot(axis), 3).toFixed(3)} m`);
    const { degrees, location, shape } = numbersOf(joint, joints, conventions);
    AXIS_NAMES.forEach((id, i) => setText(id, `${rounded(degrees[i], 1).toFixed(1)}\u00b0`));

    const fields = AXIS_NAMES.map((name, i) => `"${name}": ${rounded(degrees[i], 1)}`);
    const inSpec = location.map((metres) => rounded((metres * (conventions.hipHeight || subject.hipHeight)) / subject.hipHeight, 3));
    if (inSpec.some(Boolean)) fields.push(`"location": [${inSpec.join(", ")}]`);
    if (shape) fields.push(`"shape": "${shape}"`);
    setText("entry", `"${joint.nameInSpec}": {${fields.join(", ")}},`);
}
