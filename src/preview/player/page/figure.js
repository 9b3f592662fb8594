// A loaded rig that can be put in any frame of any clip.
import * as THREE from "three";

/** @import {GLTF} from "three/addons/loaders/GLTFLoader.js" */
/** @import {Bone, Clip, Subject, Volume} from "./subject.js" */
/** @typedef {Bone & {object: THREE.Object3D}} Joint */

const MOST_SAMPLES = 400;
const MESH_SAMPLES = 8;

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
    /** @type {(Volume & {object: THREE.Object3D})[]} */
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
        for (const volume of subject.volumes) figure.volumes.push({ ...volume, object: await gltf.parser.getDependency("node", volume.node) });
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
        this.size = Math.max(...this.#bounds().getSize(new THREE.Vector3()).toArray()) || 1;
    }

    /** Of the mesh, props and joints, as they are posed. */
    #bounds() {
        const bounds = new THREE.Box3().setFromObject(this.root, true);
        for (const joint of this.joints) {
            if (!this.hasMesh || joint.role) bounds.expandByPoint(positionOf(joint));
        }
        return bounds.isEmpty() ? bounds.expandByPoint(new THREE.Vector3()) : bounds;
    }

    /** Where its hips are over the ground, at height 0. */
    get place() {
        const centre = this.joints.find((joint) => joint.isCentre);
        return centre ? positionOf(centre).setY(0) : new THREE.Vector3();
    }

    /** The room that it takes over the chosen clip: in the world, and about its own place. This changes the pose. */
    room() {
        const [whole, own] = [new THREE.Box3(), new THREE.Box3()];
        for (let step = 0; step <= (this.#clip ? MESH_SAMPLES : 0); step++) {
            this.pose((step * (this.#clip?.lastFrame ?? 0)) / MESH_SAMPLES);
            const bounds = this.#bounds();
            whole.union(bounds);
            own.union(bounds.translate(this.place.negate()));
        }
        return { whole, own };
    }

    /** Each morph that shows, with its weight. */
    morphs() {
        /** @type {Map<string, number>} */
        const weights = new Map();
        this.root.traverse((object) => {
            if (!(object instanceof THREE.Mesh)) return;
            for (const [name, index] of Object.entries(object.morphTargetDictionary ?? {})) {
                const weight = object.morphTargetInfluences?.[index] ?? 0;
                if (Math.abs(weight) >= 0.005) weights.set(name, weight);
            }
        });
        return weights;
    }

    /** Makes it a pale copy that hides nothing. */
    fade() {
        const material = new THREE.MeshLambertMaterial({ color: 0xc9a7ff, transparent: true, opacity: 0.4, depthWrite: false });
        this.root.traverse((object) => {
            if (object instanceof THREE.Mesh) Object.assign(object, { material, castShadow: false });
        });
        if (!this.hasMesh) this.root.add(new THREE.SkeletonHelper(this.root));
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
