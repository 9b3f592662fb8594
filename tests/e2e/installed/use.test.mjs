// What needs more than the program's own file. scripts/test-install runs this on installed copies.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import test from "node:test";

import { fbx } from "../support/fbx.mjs";
import { assertAt, play } from "../support/player.mjs";
import { Workspace, compile, program, projectRoot } from "../support/workspace.mjs";

const prefix = path.join(program, "../..");
const workspace = new Workspace();

function succeed(...args) {
    const result = workspace.run(...args);
    assert.equal(result.status, 0, result.stderr);
    return result;
}

const compileFile = (...args) => workspace.outputOf(succeed("compile", ...args, "out.glb"));

test("new writes a spec that compiles and previews", async () => {
    succeed("new", "hero", "--from", "walk");
    const { clip } = await play(await compileFile("hero.spec.py"));
    assert.equal(clip.name, "hero");

    succeed("preview", "hero.spec.py", "-o", "sheet.png");
    assert.equal(workspace.read("sheet.png").toString("latin1", 1, 4), "PNG");
    succeed("preview", "hero.spec.py", "-o", "player.html");
    assert.match(workspace.read("player.html").toString(), /<script type="module">\n\/\* three\.js /);
});

test("a plain spec compiles", async () => {
    const { clip } = await play(await compileFile(workspace.write("plain.spec.py", 'ANIMATION = {"duration_frames": 15}')));
    assert.equal(clip.duration, 0.5);
});

test("a spec imports the standard library, with its extension modules, and nothing from PYTHONPATH", async () => {
    const spec = `
import _decimal, _json, csv, fractions, hashlib, json, os, statistics, sys
assert not set(sys.path) & set(os.environ.get("PYTHONPATH", "-").split(":")), sys.path
ANIMATION = {"duration_frames": int(statistics.median(json.loads("[10, 45, 90]")))}
`;
    const { clip } = await play(await compileFile(workspace.write("code.spec.py", spec)));
    assert.equal(clip.duration, 1.5);
});

test("an FBX serves as a source", async () => {
    workspace.write("rise.fbx", fbx);
    const { position } = await play(await compileFile(workspace.writeSpec({ source: "rise.fbx", fps: 30 }), "rise.fbx"));
    assertAt(position("tip", 60), [0, 1.5, 0], 1e-3);
});

test("a ragdoll falls", async () => {
    const { position } = await play(await compile({ duration_frames: 90, ragdoll: { bone: "Chest", impulse: [0, -120, 0] } }));
    assert.ok(position("Head", 0).y > 1.4 && position("Head", 90).y < 0.5);
});

test("a C program finds the library, which finds the program to run a spec's code", () => {
    const output = (command, ...args) => execFileSync(command, args, { cwd: workspace.folder, encoding: "utf8" });
    output("cmake", "-S", path.join(projectRoot, "examples/library"), "-B", ".", "-G", "Ninja", `-DCMAKE_PREFIX_PATH=${prefix}`);
    output("ninja", "reach");
    assert.match(output("./reach", 'import json\nANIMATION = {"duration_frames": json.loads("10")}'), /^hip 0\.1000 0\.9200/m);
});

test("the manual and the completions are installed", () => {
    const files = fs.readdirSync(path.join(prefix, "share"), { recursive: true }).join("\n");
    const wanted = [/^man\/man1\/animspec\.1/m, /^doc\/animspec\/(LICENSE|copyright)$/m, /^doc\/animspec\/authoring\.md$/m,
        /^bash-completion\/completions\/animspec$/m, /^zsh\/.*\/_animspec$/m, /^fish\/.*\/animspec\.fish$/m];
    for (const pattern of wanted) assert.match(files, pattern);
});
