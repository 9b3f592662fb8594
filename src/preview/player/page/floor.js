// The grid and the surface that takes the shadow, on level ground, a slope or stairs.
import * as THREE from "three";

/** @import {Ground} from "./subject.js" */

const PIECES = 120;

/**
 * @param {Ground} ground
 * @param {THREE.BufferGeometry} geometry
 */
function drape({ level, gradient, stairsDirection, stairRise, stairRun }, geometry) {
    const points = geometry.getAttribute("position");
    for (let i = 0; i < points.count; i++) {
        const along = (/** @type {number[]} */ [x, , z]) => x * points.getX(i) + z * points.getZ(i);
        const stairs = stairRise && stairRise * Math.floor(along(stairsDirection) / stairRun + 1e-6);
        points.setY(i, level + along(gradient) + stairs);
    }
    return geometry;
}

/**
 * @param {Ground} ground
 * @param {THREE.Box3} bounds Of the whole motion.
 */
export function makeFloor(ground, bounds) {
    const reach = bounds.getSize(new THREE.Vector3()).length() || 1;
    const decade = 10 ** Math.floor(Math.log10(reach / 2));
    const cell = reach / decade > 6 ? decade : decade / 4;
    const cells = Math.ceil((0.75 * reach) / cell);
    const half = cells * cell;
    const centre = bounds.getCenter(new THREE.Vector3()).divideScalar(cell).round().multiplyScalar(cell);
    const pieces = ground.stairRise ? PIECES : 1;

    const points = [];
    for (let line = -cells; line <= cells; line++) {
        for (let piece = 0; piece < pieces; piece++) {
            const [from, to] = [piece, piece + 1].map((i) => half * ((2 * i) / pieces - 1));
            const at = line * cell;
            points.push(at, 0, from, at, 0, to, from, 0, at, to, 0, at);
        }
    }
    const lines = new THREE.BufferGeometry().setAttribute("position", new THREE.Float32BufferAttribute(points, 3));
    const plane = new THREE.PlaneGeometry(2 * half, 2 * half, pieces, pieces).rotateX(-Math.PI / 2);
    for (const geometry of [lines, plane]) drape(ground, geometry.translate(centre.x, 0, centre.z));

    const grid = new THREE.LineSegments(lines, new THREE.LineBasicMaterial({ color: 0x687185 }));
    const shadow = new THREE.Mesh(plane, new THREE.ShadowMaterial({ opacity: 0.3, depthWrite: false }));
    shadow.receiveShadow = true;
    return new THREE.Group().add(grid, shadow);
}
