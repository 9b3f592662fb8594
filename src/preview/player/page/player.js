// Keeps the stage and the page in step with the subject, the chosen clip and the playhead.
import * as THREE from "three";
import { dispose } from "./dispose.js";
import { checkbox, dropdown, element, setOptions, setText } from "./dom.js";
import { Figure, positionOf } from "./figure.js";
import { makeFloor } from "./floor.js";
import { loadGltf } from "./load.js";
import { Overlays } from "./overlays.js";
import { showReadout } from "./readout.js";
import { Stage } from "./stage.js";
import { drawTimeline, holds, showPlayhead } from "./timeline.js";
import { Transport } from "./transport.js";
import { WarningList } from "./warnings.js";

/** @import {Subject} from "./subject.js" */

const TOGGLES = ["skeleton", "volumes", "targets", "trails", "trajectory", "mass"];

const chosen = (/** @type {string} */ id) => Number(dropdown(id).value);

export class Player {
    transport = new Transport();
    stage = new Stage(/** @type {HTMLCanvasElement} */ (element("view")), () => this.redraw());
    /** @type {Subject | undefined} */
    #subject;
    /** @type {Figure | undefined} */
    #figure;
    /** @type {Overlays | undefined} */
    #overlays;
    #scenery = new THREE.Group();
    #forward = new THREE.Vector3();
    /** @type {Figure | undefined} */
    #ghost;
    #warnings = new WarningList();
    #follows = false;
    /** Once the user has set it, no clip's own flag changes it. */
    #keepsLoop = false;
    #isDrawDue = false;
    #lastTime = 0;

    get clip() {
        return this.#subject?.clips[chosen("clip")];
    }

    /**
     * A later subject takes over the camera, the playhead and the choices of the one before.
     * @param {Subject} subject
     */
    async show(subject) {
        const isFirst = !this.#subject;
        const hasEnded = this.transport.state === "stopped" && this.transport.frame > 0;
        if (isFirst) this.#list(subject);
        const figure = await this.#load(subject);
        if (!isFirst) this.#list(subject);
        const isNewKind = figure?.hasMesh !== this.#figure?.hasMesh;
        if (isNewKind) checkbox("skeleton").checked = !figure?.hasMesh;
        if (this.#figure) dispose(this.#figure.root);
        this.#figure = figure;
        if (figure) this.stage.scene.add(figure.root);
        if (this.#ghost) dispose(this.#ghost.root);
        this.#ghost = undefined;
        if (isFirst || hasEnded) this.startClip();
        else this.#stageClip();
        await this.showGhost();
        element("view").dataset.ready = "true";
    }

    /** Plays the clip that the dropdown names, from its start. */
    startClip() {
        this.#stageClip();
        if (!this.stage.isOrbited) this.stage.fit();
        if (!this.#keepsLoop) checkbox("loop").checked = this.clip?.loop ?? false;
        this.transport.stop();
        if (this.clip) this.transport.toggle();
    }

    keepLoop() {
        this.#keepsLoop = true;
        this.transport.loop = checkbox("loop").checked;
    }

    /** Shows the clip that the second dropdown names beside the first, at the same time. */
    async showGhost() {
        const subject = this.#subject;
        if (subject && !this.#ghost && chosen("ghost") >= 0) {
            const ghost = await this.#load(subject);
            if (!ghost || this.#ghost || subject !== this.#subject) return;
            ghost.fade();
            this.#ghost = ghost;
            this.stage.scene.add(ghost.root);
        }
        this.#ghost?.choose(chosen("ghost"));
        this.redraw();
    }

    /**
     * @param {number} clip
     * @param {number} frame
     */
    #jump(clip, frame) {
        if (clip !== chosen("clip")) {
            dropdown("clip").value = String(clip);
            this.startClip();
        }
        this.transport.seek(frame);
    }

    /** @param {MouseEvent} click */
    selectJointAt(click) {
        dropdown("bone").value = String(this.stage.pick(this.#figure?.joints.map(positionOf) ?? [], click));
    }

    /** Nothing is drawn while nothing changes. */
    redraw() {
        this.#showTransport();
        if (this.#isDrawDue) return;
        this.#isDrawDue = true;
        this.#lastTime = performance.now();
        requestAnimationFrame(() => this.#draw());
    }

    /** @param {Subject} subject */
    async #load(subject) {
        try {
            const { gltf, notice } = await loadGltf(subject.glb);
            setText("model-notice", notice);
            return await Figure.create(subject, gltf);
        } catch (error) {
            setText("model-notice", `three.js cannot read this file: ${error}`);
            return undefined;
        }
    }

    /** @param {Subject} subject */
    #list(subject) {
        const before = this.clip;
        const ghostBefore = this.#subject?.clips[chosen("ghost")];
        const boneBefore = this.#subject?.bones[chosen("bone")];
        const same = subject.clips.findIndex((clip) => clip.name === before?.name);
        const isAtRest = subject.clips.length === 0 || (!before && Boolean(this.#subject?.clips.length));
        const clip = same < 0 ? subject.chosenClip : same;
        this.#subject = subject;
        this.#forward = new THREE.Vector3(...subject.forward);
        document.title = `${subject.title} - animspec`;
        setText("title", subject.title);
        const names = subject.clips.map(({ name }, i) => name || `Clip ${i + 1}`);
        setOptions("clip", "Rest pose", names, isAtRest ? -1 : clip);
        setOptions("ghost", "None", names, subject.clips.findIndex(({ name }) => name === ghostBefore?.name));
        this.#warnings.fill(subject.clips, (index, frame) => this.#jump(index, frame));
        const bones = subject.bones.map(({ name, role }) => (role && role !== name ? `${name} (${role})` : name));
        setOptions("bone", "None", bones, subject.bones.findIndex(({ name }) => name === boneBefore?.name));
        if (this.clip && !this.#keepsLoop) checkbox("loop").checked = this.clip.loop;
    }

    #stageClip() {
        const { clip, transport } = this;
        const figure = this.#figure;
        transport.fps = clip?.fps ?? transport.fps;
        transport.lastFrame = clip?.lastFrame ?? 0;
        transport.frame = Math.min(transport.frame, transport.lastFrame);
        element("transport").toggleAttribute("disabled", !clip);
        drawTimeline(clip);
        dispose(this.#scenery);
        this.redraw();
        if (!figure || !this.#subject) return;

        figure.choose(chosen("clip"));
        const paths = figure.paths();
        const { whole, own } = figure.room();
        const bounds = whole.clone().expandByScalar(figure.size * 0.06);
        // A figure that goes far would be tiny in a view of all its way.
        this.#follows = whole.getSize(new THREE.Vector3()).length() > 1.5 * own.getSize(new THREE.Vector3()).length();
        this.#overlays = new Overlays(figure, paths, clip?.targets ?? [], (clip ?? this.#subject).ground.level);
        this.#scenery = new THREE.Group().add(this.#overlays.root, makeFloor((clip ?? this.#subject).ground, bounds));
        this.stage.scene.add(this.#scenery);
        this.stage.surround(bounds, this.#follows ? own : whole, this.#forward);
    }

    /** Everything but the picture. */
    #showTransport() {
        const { frame, action } = this.transport;
        setText("play", action);
        showPlayhead(this.clip, frame);
        this.#figure?.pose(frame);
        this.#warnings.mark(this.clip, frame);
        if (!this.#subject) return;
        showReadout(this.#subject, (this.clip ?? this.#subject).conventions, this.#figure?.joints ?? [], chosen("bone"));
        const morphs = [...(this.#figure?.morphs() ?? [])];
        setText("morphs", morphs.map(([name, weight]) => `${name} ${weight.toFixed(2)}`).join(", "));
    }

    #poseGhost() {
        const clip = this.#subject?.clips[chosen("ghost")];
        if (!this.#ghost) return;
        this.#ghost.root.visible = Boolean(clip);
        if (!clip) return;
        const frame = (this.transport.frame / this.transport.fps) * clip.fps;
        this.#ghost.pose(clip.loop && clip.lastFrame > 0 ? frame % clip.lastFrame : Math.min(frame, clip.lastFrame));
    }

    #draw() {
        const { transport } = this;
        transport.loop = checkbox("loop").checked;
        transport.speed = chosen("speed");
        // A hidden tab gets no frames, and should come back where it was.
        transport.advance(Math.min((performance.now() - this.#lastTime) / 1000, 0.25));
        this.#isDrawDue = false;
        if (transport.state === "playing") this.redraw();
        else this.#showTransport();
        const [skeleton, volumes, targets, trails, trajectory, mass] = TOGGLES.map((id) => checkbox(id).checked);
        const colliding = this.clip?.warnings.filter((mark) => holds(mark, transport.frame)).flatMap(({ bones }) => bones) ?? [];
        this.#overlays?.update(transport.frame, { skeleton, volumes, targets, trails, trajectory, mass, selected: chosen("bone"), colliding });
        this.#poseGhost();
        this.stage.follow(this.#follows && this.#figure ? this.#figure.place : new THREE.Vector3());
        this.stage.render();
    }
}
