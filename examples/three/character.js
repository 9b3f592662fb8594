// Plays a bundle built with `--target three`, as each clip's extras ask.
import { AnimationMixer, AnimationUtils, InterpolateLinear, LoopOnce, LoopRepeat, PropertyBinding } from "three";

/** @import {AnimationAction, AnimationClip, Object3D} from "three" */
/** @import {GLTF} from "three/addons/loaders/GLTFLoader.js" */
/** @typedef {{name: string, frame: number, time: number}} ClipEvent */
/** @typedef {{loop?: boolean, additive?: boolean, events?: ClipEvent[]}} Extras */
/** @typedef {{action: AnimationAction, extras: Extras}} Clip */

/** Times are rounded, so a step that should end on an event can fall just short of it. */
const SLACK_SECONDS = 1e-5;

/**
 * The events in `(from, to]`, which are seconds since the clip started, over any number of laps.
 * @param {Clip} clip
 * @param {number} from
 * @param {number} to
 * @returns {{name: string, time: number}[]}
 */
function eventsBetween({ action, extras }, from, to) {
    const { duration } = action.getClip();
    const lapAt = (/** @type {number} */ time) => (extras.loop ? Math.floor(Math.max(time, 0) / duration) : 0);
    const due = [];
    for (let lap = Math.max(lapAt(from) - 1, 0); lap <= lapAt(to); ++lap) {
        for (const event of extras.events ?? []) {
            const time = lap * duration + event.time;
            if (from < time && time <= to) due.push({ name: event.name, time });
        }
    }
    return due;
}

/**
 * An additive clip's keys are its differences, applied to the rest pose. Its first frame need not be that pose.
 * @param {AnimationClip} clip It is copied, since other characters may share it.
 * @param {Object3D} scene At rest.
 */
function differenceFromRest(clip, scene) {
    const rest = clip.clone();
    for (const track of rest.tracks) {
        track.setInterpolation(InterpolateLinear);
        track.times = new Float32Array([0]);
        const { nodeName, propertyName } = PropertyBinding.parseTrackName(track.name);
        track.values = new Float32Array([...Reflect.get(PropertyBinding.findNode(scene, nodeName) ?? {}, propertyName)]);
    }
    return AnimationUtils.makeClipAdditive(clip.clone(), 0, rest);
}

export class Character {
    /** @type {Map<string, Clip>} */
    #clips = new Map();
    /** For each clip that is playing, the time up to which its events have fired. @type {Map<Clip, number>} */
    #heardUntil = new Map();
    /** @type {Clip | undefined} */
    #base;
    #mixer;
    #onEvent;

    /**
     * @param {GLTF} gltf
     * @param {(event: string, clip: string) => void} onEvent
     */
    constructor(gltf, onEvent) {
        this.#mixer = new AnimationMixer(gltf.scene);
        this.#onEvent = onEvent;
        for (const clip of gltf.animations) {
            /** @type {Extras} */
            const extras = clip.userData;
            const action = this.#mixer.clipAction(extras.additive ? differenceFromRest(clip, gltf.scene) : clip);
            action.setLoop(extras.loop ? LoopRepeat : LoopOnce, Infinity);
            action.clampWhenFinished = true;
            this.#clips.set(clip.name, { action, extras });
        }
    }

    /**
     * Starts a clip from its beginning. An additive one plays on top, and any other takes over.
     * @param {string} name
     * @param {number} fadeSeconds How long taking over lasts.
     */
    play(name, fadeSeconds = 0.2) {
        const clip = this.#clips.get(name);
        if (!clip) throw new Error(`there is no clip "${name}": the clips are ${[...this.#clips.keys()].join(", ")}`);
        clip.action.reset().play();
        if (!clip.extras.additive) {
            if (this.#base && this.#base !== clip) {
                clip.action.crossFadeFrom(this.#base.action, fadeSeconds);
                this.#heardUntil.delete(this.#base);
            }
            this.#base = clip;
        }
        this.#heardUntil.set(clip, -SLACK_SECONDS);
    }

    /**
     * Advances the pose, and then fires the events that were passed, in order.
     * @param {number} seconds
     */
    update(seconds) {
        this.#mixer.update(seconds);
        const due = [];
        for (const [clip, from] of this.#heardUntil) {
            const to = (from < 0 ? SLACK_SECONDS : from) + seconds;
            this.#heardUntil.set(clip, to);
            for (const { name, time } of eventsBetween(clip, from, to))
                due.push({ name, clip: clip.action.getClip().name, age: to - time });
        }
        for (const { name, clip } of due.sort((a, b) => b.age - a.age)) this.#onEvent(name, clip);
    }
}
