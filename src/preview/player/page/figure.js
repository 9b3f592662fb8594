// A loaded rig that can be put in any frame of any clip.
import * as THREE from "three";

/** @import {GLTF} from "three/addons/loaders/GLTFLoader.js" */
/** @import {Bone, Clip, Subject, Triple} from "./subject.js" */
/** @typedef {Bone & {object: THREE.Object3D}} Joint */

const MOST_SAMPLES = 400;

/** @param {THREE.Mesh} mesh */
function prepareMesh(mesh) {
    // A skinned mesh leaves the bounds that it has at rest.
    mesh.frustumCulled = false;
    mesh.castShadow = true;
    for (const material of [mesh.material].flat()) {
        // Metal is black where there is nothing to reflect.
        if (material instanceof THREE.MeshStandardMaterial) material.metalness = Math.min(material.metalness, 0.2);
    }
}

/** @param {Joint} joint */
export const positionOf = (joint) => new THREE.Vector3().setFromMatrixPosition(joint.object.matrixWorld);

export class Figure {
    root = new THREE.Group();
    hasMesh = false;
    /** @type {{faces: Triple[][], object: THREE.Object3D}[]} */
    volumes = [];
    /** @type {Clip | undefined} */
    #clip;
    /** @type {THREE.AnimationAction | undefined} */
    #action;
    #subject;
    #animations;
    #mixer = new THREE.AnimationMixer(this.root);

    /**
     * @param {Subject} subject
     * @param {GLTF} gltf
     */
    static async create(subject, gltf) {
        const nodes = await Promise.all(subject.bones.map((bone) => gltf.parser.getDependency("node", bone.node)));
        const figure = new Figure(subject, gltf, nodes);
        for (const { node, faces } of subject.volumes) figure.volumes.push({ faces, object: await gltf.parser.getDependency("node", node) });
        return figure;
    }

    /**
     * @param {Subject} subject
     * @param {GLTF} gltf
     * @param {THREE.Object3D[]} nodes One for each bone.
     */
    constructor(subject, gltf, nodes) {
        this.#subject = subject;
        this.#animations = gltf.animations;
        if (gltf.scene) this.root.add(gltf.scene);
        // Joints need not be in the default scene.
        for (let top of nodes) {
            while (top.parent) top = top.parent;
            if (top !== this.root) this.root.add(top);
        }
        this.root.traverse((object) => {
            if (object instanceof THREE.Light) object.visible = false;
            if (!(object instanceof THREE.Mesh)) return;
            prepareMesh(object);
            this.hasMesh = true;
        });
        /** @type {Joint[]} */
        this.joints = subject.bones.map((bone, i) => ({ ...bone, object: nodes[i] }));
        this.root.updateMatrixWorld(true);
        this.restBounds = new THREE.Box3().setFromObject(this.root, true);
        for (const joint of this.joints) this.restBounds.expandByPoint(positionOf(joint));
        if (this.restBounds.isEmpty()) this.restBounds.expandByPoint(new THREE.Vector3());
        this.size = Math.max(...this.restBounds.getSize(new THREE.Vector3()).toArray()) || 1;
    }

    /** @param {number} index Of a clip, or -1 for the rest pose. */
    choose(index) {
        // This restores each node's own transform. Posing from the skin would lose the scale above the joints.
        this.#mixer.stopAllAction();
        this.#clip = this.#subject.clips[index];
        this.#action = index < 0 ? undefined : this.#mixer.clipAction(this.#animations[index]).play();
    }

    /** @param {number} frame */
    pose(frame) {
        if (this.#action && this.#clip) {
            // Key times are 32-bit, and a step must not come a frame late.
            this.#action.time = Math.fround(this.#clip.start + frame / this.#clip.fps);
            this.#mixer.update(0);
        }
        this.root.updateMatrixWorld(true);
    }

    /** Each joint's places through the chosen clip. This changes the pose. */
    paths() {
        const lastFrame = this.#clip?.lastFrame ?? 0;
        const steps = Math.min(Math.max(lastFrame, 1), MOST_SAMPLES);
        const paths = this.joints.map(() => /** @type {THREE.Vector3[]} */ ([]));
        for (let step = 0; step <= steps; step++) {
            this.pose((step * lastFrame) / steps);
            this.joints.forEach((joint, i) => paths[i].push(positionOf(joint)));
        }
        return paths;
    }
}
