// The scene, its lights and the orbit camera.
import * as THREE from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";
import { setText } from "./dom.js";

const UP = new THREE.Vector3(0, 1, 0);
const PICK_PIXELS = 24;
const MARGIN = 1.08;

/** @param {HTMLCanvasElement} canvas */
function makeRenderer(canvas) {
    try {
        const renderer = new THREE.WebGLRenderer({ canvas, antialias: true, alpha: true });
        renderer.shadowMap.enabled = true;
        return renderer;
    } catch {
        setText("graphics-notice", "This browser gives no WebGL, so the rig is not drawn. The timeline and the bone readout still work.");
        return undefined;
    }
}

export class Stage {
    scene = new THREE.Scene();
    /** Whether the user has moved the camera since it was last fitted. */
    isOrbited = false;
    #camera = new THREE.PerspectiveCamera(30);
    #sun = new THREE.DirectionalLight(0xffffff, 2);
    #sphere = new THREE.Sphere();
    #framed = new THREE.Box3();
    #followed = new THREE.Vector3();
    #forward = new THREE.Vector3(0, 0, 1);
    #canvas;
    #renderer;
    #orbit;

    /**
     * @param {HTMLCanvasElement} canvas
     * @param {() => void} redraw
     */
    constructor(canvas, redraw) {
        this.#canvas = canvas;
        this.#renderer = makeRenderer(canvas);
        this.#orbit = new OrbitControls(this.#camera, canvas);
        this.#orbit.addEventListener("change", () => {
            this.isOrbited = true;
            redraw();
        });
        this.#sun.castShadow = true;
        this.#sun.shadow.mapSize.set(1024, 1024);
        this.scene.add(new THREE.HemisphereLight(0xffffff, 0x606878, 1.5), this.#sun, this.#sun.target);
        new ResizeObserver(() => {
            this.#renderer?.setDrawingBufferSize(canvas.clientWidth, canvas.clientHeight, Math.min(devicePixelRatio, 2));
            if (!this.isOrbited) this.fit();
            redraw();
        }).observe(canvas);
    }

    get #aspect() {
        return this.#canvas.clientWidth / this.#canvas.clientHeight || 1;
    }

    /**
     * Lights what is within `bounds`.
     * @param {THREE.Box3} bounds
     * @param {THREE.Box3} framed What `fit` shows, about the point that is followed.
     * @param {THREE.Vector3} forward
     */
    surround(bounds, framed, forward) {
        this.#framed = framed;
        const { center, radius } = bounds.getBoundingSphere(this.#sphere);
        this.#forward = forward;
        this.#sun.target.position.copy(center);
        this.#sun.position.copy(forward).addScaledVector(UP, 1.6).setLength(2 * radius).add(center);
        const box = { left: -radius, right: radius, bottom: -radius, top: radius, near: radius / 2, far: 5 * radius };
        Object.assign(this.#sun.shadow.camera, box).updateProjectionMatrix();
    }

    /** From three-quarters ahead, and just far enough to show every corner. */
    fit() {
        if (this.#framed.isEmpty()) return;
        const centre = this.#framed.getCenter(new THREE.Vector3());
        const toward = this.#forward.clone().applyAxisAngle(UP, 0.6).addScaledVector(UP, 0.25).normalize();
        const across = UP.clone().cross(toward).normalize();
        const above = toward.clone().cross(across);
        const spread = Math.tan(THREE.MathUtils.degToRad(this.#camera.fov / 2)) / MARGIN;
        const half = this.#framed.max.clone().sub(centre);
        const distances = [0, 1, 2, 3, 4, 5, 6, 7].map((bits) => {
            const corner = half.clone().multiply(new THREE.Vector3(bits & 1 ? 1 : -1, bits & 2 ? 1 : -1, bits & 4 ? 1 : -1));
            return corner.dot(toward) + Math.max(Math.abs(corner.dot(across)) / this.#aspect, Math.abs(corner.dot(above))) / spread;
        });
        this.#orbit.target.copy(centre).add(this.#followed);
        this.#camera.position.copy(this.#orbit.target).addScaledVector(toward, Math.max(...distances) || 1);
        this.#orbit.update();
        this.isOrbited = false;
    }

    /** @param {THREE.Vector3} point The camera goes as far as it has since the last call. */
    follow(point) {
        const step = point.clone().sub(this.#followed);
        this.#followed.copy(point);
        this.#camera.position.add(step);
        this.#orbit.target.add(step);
    }

    /**
     * The index of the point that is drawn nearest to a click, or -1 if none is near.
     * @param {THREE.Vector3[]} points
     * @param {MouseEvent} click
     */
    pick(points, click) {
        const { clientWidth, clientHeight } = this.#canvas;
        const distances = points.map((point) => {
            const { x, y, z } = point.clone().project(this.#camera);
            if (Math.abs(z) > 1) return Infinity;
            return Math.hypot(((1 + x) / 2) * clientWidth - click.offsetX, ((1 - y) / 2) * clientHeight - click.offsetY);
        });
        return distances.indexOf(Math.min(PICK_PIXELS, ...distances));
    }

    render() {
        const depth = this.#camera.position.distanceTo(this.#sphere.center) + 4 * Math.abs(this.#sphere.radius);
        Object.assign(this.#camera, { aspect: this.#aspect, near: depth / 500, far: depth }).updateProjectionMatrix();
        this.#renderer?.render(this.scene, this.#camera);
    }
}
