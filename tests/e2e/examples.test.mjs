// Builds the example projects, each in a copy whose path has a space in it.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import test from "node:test";
import { jsonOf } from "./support/rigs.mjs";
import { Workspace, assertValid, program, projectRoot } from "./support/workspace.mjs";

class Example extends Workspace {
    constructor(name) {
        super();
        const filter = (file) => !["generated", "build", ".animspec-cache"].includes(path.basename(file));
        fs.cpSync(path.join(projectRoot, "examples", name), this.at("my game"), { recursive: true, filter });
    }

    edit(name, before, after) {
        const text = this.read(name).toString();
        assert.ok(text.includes(before));
        this.write(name, text.replace(before, after));
    }

    execute(command, ...args) {
        const result = spawnSync(command, args, { cwd: this.folder, encoding: "utf8", timeout: 120_000 });
        assert.ifError(result.error);
        assert.equal(result.status, 0, result.stdout + result.stderr);
        return result.stdout;
    }

    /** The GLB files in `folder` that a command writes. */
    writtenBy(folder, ...command) {
        const times = () => {
            const names = fs.existsSync(this.at(folder)) ? fs.readdirSync(this.at(folder)).sort() : [];
            return new Map(names.map((name) => [name, fs.statSync(this.at(`${folder}/${name}`)).mtimeMs]));
        };
        const before = times();
        this.execute(...command);
        return [...times()].filter(([name, time]) => name.endsWith(".glb") && before.get(name) !== time).map(([name]) => name);
    }

    configureWithInstalledProgram(...options) {
        this.execute("cmake", "--install", path.dirname(program), "--prefix", this.at("my tools"));
        this.execute("cmake", "-S", "my game", "-B", "my build", "-G", "Ninja", `-DCMAKE_PREFIX_PATH=${this.at("my tools")}`, ...options);
    }
}

test("the game example builds, and then only what a shared module touches", async () => {
    const example = new Example("game");
    const build = () => example.writtenBy("my game/generated", program, "build", "my game");
    assert.deepEqual(build(), ["bow.glb", "hero.glb", "nod.glb", "villager_sway.glb"]);
    const bundle = example.read("my game/generated/hero.glb");
    await assertValid(bundle);
    assert.deepEqual(jsonOf(bundle).animations.map((clip) => clip.name), ["bow", "nod"]);
    assert.deepEqual(build(), []);
    example.edit("my game/specs/hero/gestures.py", "BEAT_FRAMES = 12", "BEAT_FRAMES = 15");
    assert.deepEqual(build(), ["bow.glb", "hero.glb", "nod.glb"]);
});

test("the lamp's clip finds its skeleton by name", async () => {
    const example = new Example("own_skeleton");
    const bones = example.execute(program, "inspect", "my game/characters/lamp.spec.py");
    example.execute(program, "compile", "my game/animations/peer.spec.py", "peer.glb", "--strict");
    await assertValid(example.read("peer.glb"));
    const { nodes, animations } = jsonOf(example.read("peer.glb"));
    assert.ok(animations[0].channels.length > 1);
    for (const { target } of animations[0].channels) assert.ok(bones.includes(nodes[target.node].name));
});

test("the CMake example builds with Ninja, which follows imports", async () => {
    const example = new Example("cmake");
    example.configureWithInstalledProgram();
    const build = () => example.writtenBy("my build/assets/animations", "ninja", "-C", "my build");
    assert.deepEqual(build(), ["glance.glb", "lean.glb"]);
    const glance = example.read("my build/assets/animations/glance.glb");
    await assertValid(glance);
    assert.equal(jsonOf(glance).meshes, undefined);
    assert.match(example.execute("ninja", "-C", "my build"), /no work to do/);

    example.edit("my game/specs/tuning.py", "= 40", "= 25");
    assert.deepEqual(build(), ["glance.glb"]);
    assert.notDeepEqual(example.read("my build/assets/animations/glance.glb"), glance);
    assert.deepEqual(build(), []);
});

test("a game for a platform without shared libraries gets its clips, and no warning", () => {
    const example = new Example("cmake");
    example.configureWithInstalledProgram("-DCMAKE_SYSTEM_NAME=Generic", "-Werror=dev");
    assert.equal(example.writtenBy("my build/assets/animations", "ninja", "-C", "my build").length, 2);
});

test("animspec_add_clips follows a rig's file and the project file", () => {
    const example = new Example("cmake");
    const makeRig = (spec) => example.execute(program, "compile", `my game/specs/${spec}.spec.py`, "my game/my hero.glb");
    makeRig("lean");
    example.edit("my game/CMakeLists.txt", "RIG builtin:humanoid", 'RIG "my hero.glb"');
    example.write("my game/animspec.toml", "[build]\ntolerance = 0.2\n");
    example.configureWithInstalledProgram();
    const build = () => example.writtenBy("my build/assets/animations", "ninja", "-C", "my build").length;
    assert.deepEqual([build(), build()], [2, 0]);
    makeRig("glance");
    assert.equal(build(), 2);
    example.edit("my game/animspec.toml", "0.2", "0.3");
    assert.deepEqual([build(), build()], [2, 0]);
});

const fussy = "-Wall -Wextra -Wpedantic -Werror";

test("the library example blends in C++ and solves IK in C", () => {
    const example = new Example("library");
    example.configureWithInstalledProgram(`-DCMAKE_C_FLAGS=${fussy}`, `-DCMAKE_CXX_FLAGS=${fussy}`);
    example.execute("ninja", "-C", "my build");

    // The head is 0.53 m above the spine's base, which leans 20 degrees for each unit of speed.
    const lines = example.execute(example.at("my build/lean")).trim().split("\n");
    const rows = lines.map((line) => line.match(/-?[\d.]+/g).map(Number));
    assert.deepEqual(rows.map(([speed]) => speed), [0, 1.3, 2]);
    for (const [speed, above, ahead] of rows) {
        const lean = (speed * 20 * Math.PI) / 180;
        assert.ok(Math.hypot(above - 0.53 * Math.cos(lean), ahead - 0.53 * Math.sin(lean)) < 1e-3, lines.join("\n"));
    }

    const printed = example.execute(example.at("my build/reach"), 'ANIMATION = {"duration_frames": 10}');
    const points = printed.trim().split("\n").map((line) => line.split(" "));
    const at = Object.fromEntries(points.map(([name, ...numbers]) => [name, numbers.map(Number)]));
    const gap = (a, b) => Math.hypot(...a.map((number, i) => number - b[i]));
    assert.deepEqual([at.hip, at.ankle, at.lifted_ankle], [[0.1, 0.92, 0], [0.1, 0.08, 0], [0.1, 0.38, 0.2]]);
    for (const end of [at.hip, at.lifted_ankle]) assert.ok(Math.abs(gap(at.lifted_knee, end) - 0.42) < 1e-3);
    assert.ok(at.lifted_knee[2] > 0.3);
});

test("a project with no C++ links the library, and its header is C99", () => {
    const example = new Example("library");
    example.edit("my game/CMakeLists.txt", "LANGUAGES C CXX", "LANGUAGES C");
    example.write("my game/CMakeLists.txt", example.read("my game/CMakeLists.txt").toString().replace(/^.*\(lean .*$/gm, ""));
    example.configureWithInstalledProgram(`-DCMAKE_C_FLAGS=${fussy}`, "-DCMAKE_C_STANDARD=99", "-DCMAKE_C_EXTENSIONS=OFF");
    example.execute("ninja", "-C", "my build");
    assert.match(example.execute(example.at("my build/reach"), 'ANIMATION = {"duration_frames": sum([10])}'), /lifted_knee/);
});

test("the avatar's specs build as VRM Animations, with no finding", async () => {
    const example = new Example("avatar");
    assert.doesNotMatch(example.succeed("build", "my game").stderr, /\[[a-z-]+\]/);
    for (const name of ["greet", "listen"]) {
        const file = example.read(`my game/generated/${name}.vrma`);
        await assertValid(file);
        assert.ok(jsonOf(file).extensions.VRMC_vrm_animation.expressions.preset);
    }
});
