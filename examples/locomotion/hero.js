// Drives a character with clips that stay in place. The manifest says how far each one goes and turns, and the
// character is moved by just that much, so its feet keep their spots.
import { AnimationMixer, Group, MathUtils, PropertyBinding, Vector3 } from "three";

/** @import {AnimationAction} from "three" */
/** @import {GLTF} from "three/addons/loaders/GLTFLoader.js" */
/** @typedef {{name: string, duration: number, loop: boolean, travel: number[], turn_deg: number}} Entry */
/** @typedef {{right: number, forward: number, runs: boolean, turn: number, jumps: boolean}} Wish */
/** @typedef {{name: string, entry: Entry, action: AnimationAction, share: number, weight: number}} Layer */

const FADE_SECONDS = 0.2;
/** For a clip that was made to follow the one before. */
const JOIN_SECONDS = 0.08;

/**
 * How much of a clip's travel is done when `share` of its time is. A start or stop changes speed steadily, and a turn on
 * the spot is eased.
 * @param {string} name
 * @param {number} share
 */
function shareTravelled(name, share) {
    if (name.includes("_start")) return share ** 2;
    if (name.includes("_stop")) return 1 - (1 - share) ** 2;
    return name.startsWith("turn") ? MathUtils.smoothstep(share, 0, 1) : share;
}

export class Hero {
    /** Add this to the scene. It stands under the hips, which is what the clips turn about. */
    object = new Group();
    /** The last fades in over the others. @type {Layer[]} */
    #layers = [];
    #fadeSeconds = FADE_SECONDS;
    #clips;
    #entries;
    #mixer;

    /**
     * @param {GLTF} gltf A character that faces +Z.
     * @param {{clips: Entry[]}} manifest
     */
    constructor(gltf, manifest) {
        this.#mixer = new AnimationMixer(gltf.scene);
        this.#clips = new Map(gltf.animations.map((clip) => [clip.name, clip]));
        this.#entries = new Map(manifest.clips.map((entry) => [entry.name, entry]));
        const bobbing = this.#clips.get("walk_0")?.tracks.find((track) => track.name.endsWith(".position") && track.times.length > 2);
        const hips = bobbing && gltf.scene.getObjectByName(PropertyBinding.parseTrackName(bobbing.name).nodeName);
        if (hips) gltf.scene.position.sub(hips.getWorldPosition(new Vector3()).setY(0));
        this.object.add(gltf.scene);
        this.#play("idle").weight = 1;
    }

    get playing() {
        return this.#top.name;
    }

    get #top() {
        return this.#layers[this.#layers.length - 1];
    }

    /**
     * @param {number} seconds
     * @param {Wish} wish
     */
    update(seconds, wish) {
        const before = this.#top.share;
        this.#advance(seconds);
        this.#choose(wish, before);
        for (const { action, entry, share, weight } of this.#layers) {
            action.time = entry.duration * (entry.loop ? share % 1 : Math.min(share, 1));
            action.weight = weight;
        }
        this.#mixer.update(0);
    }

    /**
     * @param {string} name
     * @returns {Layer}
     */
    #play(name, share = 0, fadeSeconds = FADE_SECONDS) {
        const clip = this.#clips.get(name);
        const entry = this.#entries.get(name.replace("_mirrored", ""));
        if (!clip || !entry) throw new Error(`the bundle has no clip "${name}"`);
        const fading = this.#layers.find((layer) => layer.name === name);
        const layer = { name, entry, action: this.#mixer.clipAction(clip).play(), share, weight: fading?.weight ?? 0 };
        layer.action.paused = true;
        this.#layers = [...this.#layers.filter((other) => other !== fading), layer];
        this.#fadeSeconds = fadeSeconds;
        return layer;
    }

    /** @param {number} seconds */
    #advance(seconds) {
        const top = this.#top;
        const weight = Math.min(top.weight + seconds / this.#fadeSeconds, 1);
        for (const layer of this.#layers) {
            if (layer !== top) layer.weight *= weight === 1 ? 0 : (1 - weight) / (1 - top.weight);
            if (layer !== top && layer.weight === 0) layer.action.stop();
        }
        top.weight = weight;
        this.#layers = this.#layers.filter((layer) => layer === top || layer.weight > 0);
        for (const layer of this.#layers) {
            // Cycles that are blended keep step with each other.
            const { duration } = layer.entry.loop && top.entry.loop && top.name !== "idle" ? top.entry : layer.entry;
            const share = layer.share + seconds / duration;
            const part = layer.weight * (shareTravelled(layer.name, share) - shareTravelled(layer.name, layer.share));
            const [right, forward] = layer.entry.travel;
            this.object.translateX(-right * part).translateZ(forward * part);
            this.object.rotateY(MathUtils.degToRad(layer.entry.turn_deg) * part);
            layer.share = share;
        }
    }

    /**
     * @param {Wish} wish
     * @param {number} before The share of the top clip that had played at the last update.
     */
    #choose(wish, before) {
        const { name, entry, share } = this.#top;
        const kind = wish.runs ? "run" : "walk";
        const degrees = 45 * Math.round(Math.atan2(0 - wish.right, wish.forward) / (Math.PI / 4));
        const cycle = wish.right || wish.forward ? `${kind}_${degrees}` : undefined;
        if (!entry.loop) {
            if (share < 1) return;
            const next = name.endsWith("_start") ? name.replace("start", "0") : "idle";
            const overrun = ((share - 1) * entry.duration) / (this.#entries.get(next)?.duration ?? 1);
            this.#play(next, overrun, JOIN_SECONDS);
        } else if (name === "idle") {
            if (wish.jumps) this.#play("jump", 0, JOIN_SECONDS);
            else if (wish.turn) this.#play(`turn_${wish.turn}`, 0, JOIN_SECONDS);
            else if (cycle === `${kind}_0`) this.#play(`${kind}_start`, 0, JOIN_SECONDS);
            else if (cycle) this.#play(cycle, degrees > 0 ? 0.75 : 0.25);
        } else if (cycle) {
            if (cycle !== name) this.#play(cycle, share % 1);
        } else if (!name.endsWith("_0")) {
            this.#play("idle");
        } else if (Math.floor(2 * share) > Math.floor(2 * before)) {
            const stop = name.replace("0", "stop");
            const overrun = ((share % 0.5) * entry.duration) / (this.#entries.get(stop)?.duration ?? 1);
            this.#play(share % 1 < 0.5 ? stop : `${stop}_mirrored`, overrun, JOIN_SECONDS);
        }
    }
}
