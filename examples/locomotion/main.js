// The page: a floor, a camera behind the hero, and the keyboard.
import { Color, DirectionalLight, Fog, GridHelper, HemisphereLight, PerspectiveCamera, Scene, Vector3, Box3, WebGLRenderer } from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { Hero } from "./hero.js";

/** @import {Wish} from "./hero.js" */

/** @type {Set<string>} */
const held = new Set();
addEventListener("keydown", (event) => {
    held.add(event.code);
    if (/^(Arrow|Space)/.test(event.code)) event.preventDefault();
});
addEventListener("keyup", (event) => held.delete(event.code));
addEventListener("blur", () => held.clear());

/** @returns {Wish} */
export function wish() {
    const is = (/** @type {string} */ code) => Number(held.has(code));
    return {
        right: is("ArrowRight") - is("ArrowLeft"),
        forward: is("ArrowUp") - is("ArrowDown"),
        runs: held.has("ShiftLeft") || held.has("ShiftRight"),
        turn: is("KeyS") ? 180 : 90 * (is("KeyA") - is("KeyD")),
        jumps: held.has("Space"),
    };
}

const [gltf, manifest] = await Promise.all([
    new GLTFLoader().loadAsync("generated/hero.glb"),
    fetch("generated/manifest.json").then((response) => response.json()),
]);
export const hero = new Hero(gltf, manifest);
const height = new Box3().setFromObject(hero.object).max.y;

const scene = new Scene();
scene.background = new Color(0xe8edf2);
scene.fog = new Fog(scene.background, 5 * height, 16 * height);
const floor = new GridHelper(40 * height, 80, 0x8794a3, 0x8794a3);
const sun = new DirectionalLight(0xffffff, 2);
sun.position.set(1, 2, -1);
scene.add(hero.object, floor, sun, new HemisphereLight(0xffffff, 0x667788, 1.5));

const camera = new PerspectiveCamera(40, 1, 0.05 * height, 20 * height);
export const renderer = new WebGLRenderer({ antialias: true });
document.body.append(renderer.domElement);

function fitWindow() {
    renderer.setSize(innerWidth, innerHeight);
    camera.aspect = innerWidth / innerHeight;
    camera.updateProjectionMatrix();
}
addEventListener("resize", fitWindow);
fitWindow();

const behind = () => hero.object.localToWorld(new Vector3(-0.5, 1, -2.4).multiplyScalar(height));
camera.position.copy(behind());
const label = /** @type {HTMLElement} */ (document.getElementById("playing"));
let shownAt = performance.now();
renderer.setAnimationLoop(() => {
    const seconds = Math.min((performance.now() - shownAt) / 1000, 0.1);
    shownAt = performance.now();
    hero.update(seconds, wish());
    const { position } = hero.object;
    camera.position.lerp(behind(), 1 - Math.exp(-4 * seconds));
    camera.lookAt(position.x, 0.55 * height, position.z);
    // The floor moves by whole squares, so it never ends.
    floor.position.copy(position).divideScalar(height).round().multiplyScalar(height);
    label.textContent = hero.playing;
    renderer.render(scene, camera);
});
