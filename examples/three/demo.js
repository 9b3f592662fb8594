// Marches for three seconds under Node, takes a blow on the way, and prints the events.
import { readFile } from "node:fs/promises";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { Character } from "./character.js";

const FPS = 30;
const bytes = await readFile(new URL("generated/hero.glb", import.meta.url));
const gltf = await new GLTFLoader().parseAsync(new Uint8Array(bytes).buffer, "");

let frame = 0;
const hero = new Character(gltf, (event, clip) => console.log(`frame ${frame}: ${event} (${clip})`));
hero.play("march");
for (; frame <= 3 * FPS; ++frame) {
    if (frame === 50) hero.play("flinch");
    hero.update(frame === 0 ? 0 : 1 / FPS);
}
