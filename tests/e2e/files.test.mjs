// What the commands may write over, and what a rig may bring into an output.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import test from "node:test";
import { fbx } from "./support/fbx.mjs";
import { lean } from "./support/project.mjs";
import { jsonOf, packGlb, plant, plantWithClip } from "./support/rigs.mjs";
import { Workspace, program } from "./support/workspace.mjs";

const NOD = { duration_frames: 10 };
const clipNames = (glb) => jsonOf(glb).animations.map((clip) => clip.name);

function picture() {
    const space = new Workspace();
    space.succeed("preview", space.writeSpec(NOD), "--frames", "1", "--size", "32", "-o", "a.png");
    return space.read("a.png");
}

test("a forgotten OUT costs no file, and the help says what was meant", () => {
    const space = new Workspace();
    const spec = space.writeSpec({ ...NOD, rig_setup: {} });
    space.write("hero.glb", packGlb(plant()));
    assert.match(space.refuse("hero.glb", "compile", spec, "hero.glb"), /lost its OUT/);
    assert.ok(!space.has("hero.validation.json"));
    space.succeed("compile", spec, "hero.glb", "--overwrite");
    space.succeed("compile", spec, "hero.glb");
});

test("an output may be replaced until another program saves it", () => {
    const space = new Workspace();
    const spec = space.writeSpec(lean(5));
    space.write("rig.glb", packGlb({ ...plant(), asset: { version: "2.0", generator: "Clay", copyright: "Mine" } }));
    space.write("out.glb", "");
    for (const options of [[], ["--no-mesh"], []]) space.succeed("compile", spec, "rig.glb", "out.glb", ...options);
    const saved = jsonOf(space.read("out.glb"));
    assert.deepEqual(saved.asset, { generator: "animspec, from Clay", version: "2.0", copyright: "Mine" });
    space.write("out.glb", packGlb({ ...saved, asset: { generator: "Clay", version: "2.0" } }));
    space.refuse("out.glb", "compile", spec, "rig.glb", "out.glb");
});

test("reports, depfiles and previews replace only their own kind", () => {
    const space = new Workspace();
    const spec = space.writeSpec(NOD);
    const small = ["--frames", "1", "--size", "32"];
    for (const [file, bytes, ...command] of [
        ["package.json", '{"version": "1.0"}', "validate", spec, "--report"],
        ["notes.json", "{", "compile", spec, "out.glb", "--report"],
        ["Makefile", "all: \\\n  game\n\tmake\nclean:\n", "compile", spec, "out.glb", "--depfile"],
        ["index.html", "<!doctype html><title>Game</title>", "preview", spec, "-o"],
        ["skin.png", Buffer.from("89504e470d0a1a0a", "hex"), "preview", spec, ...small, "-o"],
        ["logo.gif", "GIF89a", "preview", spec, ...small, "-o"],
    ]) {
        space.write(file, bytes);
        assert.match(space.refuse(file, ...command, file), /--overwrite/);
        space.succeed(...command, file, "--overwrite");
        space.succeed(...command, file);
    }
    assert.match(space.run("compile", spec, "out.glb", "--report", "x", "--depfile", "./x").stderr, /two outputs/);
});

test("no input is written over, however it is named", () => {
    const space = new Workspace();
    space.write("library.glb", packGlb(plantWithClip("Sway")));
    space.write("skin.png", picture());
    space.write("sizes.json", "{}");
    space.write("rig.gltf", JSON.stringify({ ...plant(), images: [{ uri: "skin.png" }] }));
    fs.symlinkSync("library.glb", space.at("soft.glb"));
    fs.linkSync(space.at("library.glb"), space.at("hard.glb"));
    const spec = space.writeSpec({ source: "library.glb#Sway", input_armature: "rig.gltf" });
    fs.appendFileSync(space.at(spec), "open('sizes.json').read()\n");
    for (const out of ["library.glb", "soft.glb", "hard.glb"]) space.refuse(out, "compile", spec, out, "--overwrite");
    space.refuse("skin.png", "preview", spec, "-o", "skin.png", "--overwrite");
    space.refuse("sizes.json", "validate", spec, "--report", "sizes.json", "--overwrite");
    space.refuse("library.glb", "compile", space.writeSpec({ ...NOD, input_armature: "library.glb" }), "library.glb", "--overwrite");
});

test("in place, a clip is added and the file stays the user's", () => {
    const space = new Workspace();
    space.write("hero.glb", packGlb(plantWithClip("Sway")));
    const inPlace = (spec, ...options) => ["compile", space.writeSpec(spec), "hero.glb", "hero.glb", ...options];
    for (let run = 0; run < 2; ++run) space.succeed(...inPlace({ name: "More", source: "#Sway" }));
    assert.deepEqual(clipNames(space.read("hero.glb")), ["Sway", "More"]);
    space.refuse("hero.glb", "compile", space.writeSpec(NOD), "hero.glb");
    assert.match(space.refuse("hero.glb", ...inPlace(lean(5), "--no-mesh", "--overwrite")), /strip/);

    space.write("inner.spec.py", 'ANIMATION = {"source": "hero.glb#Sway"}');
    for (const source of ["#Sway", "hero.glb#Sway", "inner.spec.py"])
        assert.match(space.refuse("hero.glb", ...inPlace({ name: "Sway", source }, "--overwrite")), /its own source/);
    const namesake = { ...lean(5), name: "Sway" };
    assert.match(space.refuse("hero.glb", ...inPlace(namesake)), /did not compile/);
    assert.match(space.succeed("compile", "clip.spec.py", "hero.glb", "copy.glb", "--strict").stderr, /clip-replaced/);
    space.succeed(...inPlace(namesake, "--overwrite"));
    assert.doesNotMatch(space.succeed(...inPlace(namesake)).stderr, /clip-replaced/);
});

test("a rig brings in no file from outside its place, and none of the wrong kind", () => {
    const outer = new Workspace();
    const image = picture();
    for (const name of ["private.bin", "private.png", "game/top.bin", "game/maps/skin.png", "game/art/data/own.bin"]) outer.write(name, image);
    outer.write("game/art/.env", "BMX_TOKEN=1234567890");
    const space = new Workspace(outer.at("game"));
    for (const [link, target] of [["out.bin", "../../private.bin"], ["env.bin", ".env"], ["out.png", "../../private.png"], ["up", "../.."]])
        fs.symlinkSync(target, space.at(`art/${link}`));
    const spec = space.writeSpec(lean(5));
    const status = (part) => space.run("compile", spec, space.write("art/rig.gltf", JSON.stringify({ ...plant(), ...part })), "out.glb").status;
    const buffer = (uri) => ({ buffers: [{ uri, byteLength: 8 }] });
    const images = (uri) => ({ images: [{ uri, mimeType: "image/png" }] });
    for (const uri of ["../../private.bin", "../top.bin", "out.bin", "env.bin", ".env", "up/private.bin"]) assert.equal(status(buffer(uri)), 1, uri);
    for (const uri of ["../../private.png", "out.png", "up/private.png", ".env"]) assert.equal(status(images(uri)), 1, uri);
    space.write("art/flag.fbx", fbx.replace("C:\\art\\cloth.png", "..\\..\\private.png"));
    assert.match(space.run("compile", space.write("bare.spec.py", "ANIMATION = {'duration_frames': 1}"), "art/flag.fbx", "out.glb").stderr, /lies outside/);
    assert.ok(!space.has("out.glb"));
    assert.equal(status({ ...buffer("data/own.bin"), ...images("../maps/skin.png") }), 0);

    const fromElsewhere = () => new Workspace().run("compile", space.at(spec), space.at("art/rig.gltf"), "out.glb").status;
    assert.equal(fromElsewhere(), 1);
    space.write("animspec.toml", "");
    assert.equal(fromElsewhere(), 0);
});

test("under --no-exec no link leads an output away, but the command line may", () => {
    const [space, elsewhere] = [new Workspace(), new Workspace()];
    const spec = space.write("a.spec.py", "ANIMATION = {'duration_frames': 1, 'rig_setup': {}}");
    fs.symlinkSync(elsewhere.folder, space.at("away"));
    fs.symlinkSync(elsewhere.at("new.json"), space.at("out.validation.json"));
    for (const out of ["away/a.glb", "out.glb"]) assert.equal(space.run("compile", spec, out, "--no-exec").status, 1);
    assert.equal(space.run("new", "away/b", "--no-exec").status, 1);
    assert.deepEqual(fs.readdirSync(elsewhere.folder), []);
    fs.symlinkSync(elsewhere.at(elsewhere.write("private", "TOKEN=secret")), space.at("b.spec.py"));
    assert.doesNotMatch(space.refuse("b.spec.py", "validate", ".", "--no-exec"), /secret/);
    space.succeed("compile", spec, elsewhere.at("a.glb"), "--no-exec");
});

test("an old report does not stay beside a newer GLB", () => {
    const space = new Workspace();
    space.succeed("compile", space.writeSpec({ ...NOD, rig_setup: {} }), "out.glb");
    assert.ok(space.has("out.validation.json"));
    space.succeed("compile", space.writeSpec(NOD), "out.glb");
    assert.ok(!space.has("out.validation.json"));
    space.write("out.validation.json", "{}");
    space.succeed("compile", "clip.spec.py", "out.glb");
    assert.equal(space.read("out.validation.json").toString(), "{}");
});

test("a failed write to standard output fails the run", () => {
    const full = fs.openSync("/dev/full", "w");
    for (const argument of ["schema", "--version", "--help"]) {
        const result = spawnSync(program, [argument], { stdio: ["ignore", full, "pipe"], encoding: "utf8" });
        assert.equal(result.status, 1, argument);
        assert.match(result.stderr, /standard output: no space/);
    }
    fs.closeSync(full);
});
