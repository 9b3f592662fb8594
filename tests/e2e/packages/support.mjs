import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { fbx } from "../support/fbx.mjs";
import { Workspace, projectRoot } from "../support/workspace.mjs";

export const dist = path.join(projectRoot, "build/dist");
export const version = /\d+\.\d+\.\d+/.exec(new Workspace().succeed("--version").stdout)[0];

const librarySpec = (name) => fs.readFileSync(path.join(projectRoot, `specs/${name}.spec.py`), "utf8");
const SPECS = {
    code: librarySpec("walk"),
    windows_lines: `\ufeff${librarySpec("cross").replaceAll("\n", "\r\n")}`,
    gait: librarySpec("run"),
    avoiding: `${librarySpec("block")}\nANIMATION["input_armature"] = "../body.glb"`,
    ragdoll: librarySpec("death"),
    creature: librarySpec("quadruped_walk"),
    imports: 'import json, math, random, statistics\nANIMATION = {"duration_frames": 9, "poses": {"p": {"Head": {"yaw": 40 * random.random()}}},' +
        '"phases": [{"frames": [0, 9], "pose": "p"}]}',
    source: 'ANIMATION = {"source": "rise.fbx", "input_armature": "rise.fbx"}',
};

/** `run(...args)` is another copy of the program, in the workspace's folder. */
export async function assertLikeNative(context, workspace, run) {
    const succeed = (...args) => {
        const { status, stderr, stdout } = run(...args);
        assert.equal(status, 0, `${args.join(" ")}: ${stderr}`);
        return stdout;
    };
    workspace.write("rise.fbx", fbx);
    workspace.succeed("compile", workspace.writeSpec({ duration_frames: 1 }), "body.glb");
    for (const [name, text] of Object.entries(SPECS)) {
        await context.test(`its ${name} clip is within 0.1 mm of the native one`, () => {
            const spec = workspace.write(`my specs/${name}.spec.py`, text.replaceAll('"rise', '"../rise'));
            succeed("compile", spec, "theirs.glb", "--tolerance", "0");
            workspace.succeed("compile", spec, "ours.glb", "--tolerance", "0");
            workspace.succeed("diff", "ours.glb", "theirs.glb", "--tolerance", "0.1");
        });
    }
    await context.test("it has the other commands", () => {
        workspace.write("game/animspec.toml", '[build]\ncompress = true\nout = "made"\n');
        workspace.write("game/walk.spec.py", SPECS.code);
        succeed("build", "game");
        assert.match(succeed("inspect", "game/made/walk.glb"), /Hips/);
        for (const picture of ["sheet.png", "clip.gif", "page.html"]) succeed("preview", "game/made/walk.glb", "-o", picture);
        assert.equal(workspace.read("sheet.png").toString("latin1", 1, 4), "PNG");
        succeed("decompile", "game/made/walk.glb", "back.spec.py");
    });
    await context.test("it places a mistake, and stops a spec that never ends", () => {
        const failure = (text, ...options) => {
            const { status, stderr } = run("validate", workspace.write("bad.spec.py", text), ...options);
            assert.equal(status, 1, stderr);
            return stderr;
        };
        assert.match(failure('\nANIMATION = {"fsp": 30}'), /bad\.spec\.py:2[^]*fps/);
        assert.match(failure("import math\n\nmath.sqrt(-1)"), /ValueError[^]*bad\.spec\.py:3|bad\.spec\.py:3[^]*ValueError/);
        assert.match(failure("while True: pass", "--timeout", "1"), /timeout/);
    });
}
