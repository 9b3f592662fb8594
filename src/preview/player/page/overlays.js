// What is drawn over the mesh: the skeleton, volumes, trails, IK targets, the trajectory, the centre of mass and the selected joint.
import * as THREE from "three";
import { positionOf } from "./figure.js";

/** @import {Figure} from "./figure.js" */
/** @import {Target, Triple} from "./subject.js" */
/** @typedef {{skeleton: boolean, volumes: boolean, targets: boolean, trails: boolean, trajectory: boolean, mass: boolean,
 *     selected: number, colliding: string[]}} Shown */

const COLOURS = { bone: 0xe9edf5, left: 0x62aefc, right: 0xff8a70, target: 0x6fdc9a, selected: 0xffe14d, volume: 0x7fe3e0,
    collision: 0xff4040, trajectory: 0xf0f0f0, mass: 0xff7ad9 };
const ON_TOP = { depthTest: false, transparent: true };
const UP = new THREE.Vector3(0, 1, 0);

/** @param {string} role */
const colourOf = (role) => ({ L: COLOURS.left, R: COLOURS.right })[role.slice(-1)] ?? COLOURS.bone;

/**
 * @param {THREE.Vector3[]} points
 * @param {number} color
 */
function pathLine(points, color) {
    const geometry = new THREE.BufferGeometry().setFromPoints(points);
    return new THREE.Line(geometry, new THREE.LineBasicMaterial({ color, ...ON_TOP }));
}

/**
 * @param {THREE.BufferGeometry} geometry
 * @param {number} color
 */
const solid = (geometry, color) => new THREE.Mesh(geometry, new THREE.MeshLambertMaterial({ color, ...ON_TOP }));

/** @param {Triple[][]} faces */
function cage(faces) {
    const ends = faces.flatMap((face) => face.flatMap((corner, i) => [corner, face[(i + 1) % face.length]]));
    const geometry = new THREE.BufferGeometry().setFromPoints(ends.map((end) => new THREE.Vector3(...end)));
    const lines = new THREE.LineSegments(geometry, new THREE.LineBasicMaterial({ color: COLOURS.volume }));
    lines.matrixAutoUpdate = false;
    return lines;
}

export class Overlays {
    root = new THREE.Group();
    #figure;
    #limbs;
    #cages;
    #trails;
    #targets;
    #selection;
    #trajectory;
    #mass;
    #plumbLine;
    #level;

    /**
     * @param {Figure} figure
     * @param {THREE.Vector3[][]} paths
     * @param {Target[]} targets
     * @param {number} level Of the ground.
     */
    constructor(figure, paths, targets, level) {
        this.#level = level;
        this.#figure = figure;
        const ball = new THREE.SphereGeometry(1, 10, 8);
        const spike = new THREE.ConeGeometry(1, 1, 4).translate(0, 0.5, 0);
        const byNode = new Map(figure.joints.map((joint) => [joint.node, joint]));
        this.#limbs = figure.joints.map((joint) => {
            const parent = byNode.get(joint.parentNode);
            return { joint, parent, knob: solid(ball, colourOf(joint.role)), shaft: solid(spike, colourOf(parent?.role ?? "")) };
        });
        this.#cages = figure.volumes.map(({ faces }) => cage(faces));
        this.#trails = figure.joints.map((joint, i) => pathLine(paths[i], colourOf(joint.role)));
        this.#targets = targets.map(({ points, weights }) => {
            const path = points.map((point) => new THREE.Vector3(...point));
            const marker = solid(new THREE.OctahedronGeometry(figure.size * 0.02), COLOURS.target);
            return { path, weights, marker, line: pathLine(path, COLOURS.target) };
        });
        this.#selection = solid(ball, COLOURS.selected);
        this.#selection.scale.setScalar(figure.size * 0.013);
        this.#selection.renderOrder = 1;
        const way = paths[figure.joints.findIndex((joint) => joint.isCentre)] ?? [];
        this.#trajectory = pathLine(way.map((point) => point.clone().setY(level)), COLOURS.trajectory);
        this.#mass = solid(new THREE.SphereGeometry(figure.size * 0.018), COLOURS.mass);
        this.#plumbLine = pathLine([new THREE.Vector3(), UP.clone().negate()], COLOURS.mass);
        this.root.add(this.#trajectory, this.#mass.add(this.#plumbLine));
        this.root.renderOrder = 1;
        this.root.add(this.#selection, ...this.#cages);
        this.#limbs.forEach(({ knob, shaft }, i) => this.root.add(knob, shaft, this.#trails[i]));
        for (const { marker, line } of this.#targets) this.root.add(marker, line);
    }

    /**
     * @param {number} frame
     * @param {Shown} shown
     */
    update(frame, shown) {
        const { joints } = this.#figure;
        this.#placeSkeleton(shown.skeleton);
        this.#placeTargets(frame, shown);
        this.#placeMass(shown.mass);
        this.#trajectory.visible = shown.trajectory;
        this.#cages.forEach((lines, i) => {
            const collides = shown.colliding.includes(this.#figure.volumes[i].name);
            lines.visible = shown.volumes || collides;
            lines.material.color.set(collides ? COLOURS.collision : COLOURS.volume);
            lines.material.depthTest = !collides;
            lines.matrix.copy(this.#figure.volumes[i].object.matrixWorld);
        });
        const hasLimbs = joints.some((joint) => joint.hasTrail);
        this.#trails.forEach((trail, i) => {
            const isEnd = hasLimbs ? joints[i].hasTrail : joints[i + 1]?.parentNode !== joints[i].node;
            trail.visible = shown.trails && (isEnd || i === shown.selected);
        });
        const selected = joints[shown.selected];
        this.#selection.visible = Boolean(selected);
        if (selected) this.#selection.position.copy(positionOf(selected));
    }

    /** @param {boolean} visible */
    #placeMass(visible) {
        const total = this.#figure.volumes.reduce((sum, { mass }) => sum + mass, 0);
        this.#mass.visible = visible && total > 0;
        if (!this.#mass.visible) return;
        this.#mass.position.setScalar(0);
        for (const { centre, mass, object } of this.#figure.volumes)
            this.#mass.position.addScaledVector(object.localToWorld(new THREE.Vector3(...centre)), mass / total);
        this.#plumbLine.scale.y = this.#mass.position.y - this.#level;
    }

    /** @param {boolean} visible */
    #placeSkeleton(visible) {
        const { size } = this.#figure;
        for (const { joint, parent, knob, shaft } of this.#limbs) {
            knob.visible = visible;
            shaft.visible = visible && parent !== undefined && parent.role !== "Root";
            if (!visible) continue;
            knob.position.copy(positionOf(joint));
            shaft.position.copy(positionOf(parent ?? joint));
            const along = knob.position.clone().sub(shaft.position);
            const radius = THREE.MathUtils.clamp(along.length() * 0.1, size * 0.003, size * 0.012);
            knob.scale.setScalar(radius * 0.8);
            shaft.scale.set(radius, along.length(), radius);
            shaft.quaternion.setFromUnitVectors(UP, along.normalize());
        }
    }

    /**
     * @param {number} frame
     * @param {Shown} shown
     */
    #placeTargets(frame, shown) {
        for (const { path, weights, marker, line } of this.#targets) {
            const [before, after] = [Math.floor(frame), Math.ceil(frame)].map((i) => Math.min(i, path.length - 1));
            marker.position.lerpVectors(path[before], path[after], frame % 1);
            marker.material.opacity = 0.2 + 0.8 * weights[before];
            marker.visible = shown.targets;
            line.visible = shown.targets && shown.trails;
        }
    }
}
