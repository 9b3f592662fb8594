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
import { drawTimeline, showPlayhead } from "./timeline.js";
import { Transport } from "./transport.js";

/** @import {Subject} from "./subject.js" */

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
        if (isFirst) this.#list(subject);
        const figure = await this.#load(subject);
        if (!isFirst) this.#list(subject);
        const isNewKind = figure?.hasMesh !== this.#figure?.hasMesh;
        if (isNewKind) checkbox("skeleton").checked = !figure?.hasMesh;
        if (this.#figure) dispose(this.#figure.root);
        this.#figure = figure;
        if (figure) this.stage.scene.add(figure.root);
        this.#stageClip();
        if (isFirst) {
            this.stage.fit();
            this.startClip();
        }
        element("view").dataset.ready = "true";
    }

    /** Plays the clip that the dropdown names, from its start. */
    startClip() {
        this.#stageClip();
        if (this.clip && !this.stage.isOrbited) this.stage.fit();
        checkbox("loop").checked = this.clip?.loop ?? false;
        this.transport.stop();
        if (this.clip) this.transport.toggle();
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
        const boneBefore = this.#subject?.bones[chosen("bone")];
        const same = subject.clips.findIndex((clip) => clip.name === before?.name);
        const isAtRest = subject.clips.length === 0 || (!before && Boolean(this.#subject?.clips.length));
        const clip = same < 0 ? subject.chosenClip : same;
        this.#subject = subject;
        this.#forward = new THREE.Vector3(...subject.forward);
        document.title = `${subject.title} - animspec`;
        setText("title", subject.title);
        setOptions("clip", "Rest pose", subject.clips.map(({ name }, i) => name || `Clip ${i + 1}`), isAtRest ? -1 : clip);
        const bones = subject.bones.map(({ name, role }) => (role && role !== name ? `${name} (${role})` : name));
        setOptions("bone", "None", bones, subject.bones.findIndex(({ name }) => name === boneBefore?.name));
        if (this.clip && this.clip.loop !== before?.loop) checkbox("loop").checked = this.clip.loop;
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
        const bounds = new THREE.Box3().setFromPoints(paths.flat());
        bounds.expandByScalar(figure.size * 0.06).union(figure.restBounds);
        this.#overlays = new Overlays(figure, paths, clip?.targets ?? []);
        this.#scenery = new THREE.Group().add(this.#overlays.root, makeFloor((clip ?? this.#subject).ground, bounds));
        this.stage.scene.add(this.#scenery);
        this.stage.surround(bounds, this.#forward);
    }

    /** Everything but the picture. */
    #showTransport() {
        const { frame, action } = this.transport;
        setText("play", action);
        showPlayhead(this.clip, frame);
        this.#figure?.pose(frame);
        showReadout(this.#figure?.joints ?? [], chosen("bone"), this.#forward);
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
        const [skeleton, volumes, targets, trails] = ["skeleton", "volumes", "targets", "trails"].map((id) => checkbox(id).checked);
        this.#overlays?.update(transport.frame, { skeleton, volumes, targets, trails, selected: chosen("bone") });
        this.stage.render();
    }
}
