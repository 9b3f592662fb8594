// Specs that are plain data, and --no-exec.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import test from "node:test";
import { Project, lean } from "./support/project.mjs";
import { Workspace, projectRoot } from "./support/workspace.mjs";

const leavesTrace = 'open("ran", "w")\n';
const nod = 'ANIMATION = {"duration_frames": 9, "poses": {"a": {"Head": {"pitch": 9}}}, "phases": [{"frames": [0, 9], "pose": "a"}]}\n';

function outcome(text, ...options) {
    const workspace = new Workspace();
    const spec = workspace.write("clip.spec.py", text);
    const { status, stdout } = workspace.run("compile", spec, "out.glb", "--format", "json", ...options);
    return { status, diagnostics: JSON.parse(stdout).diagnostics, glb: status === 0 ? workspace.read("out.glb") : null };
}

/** Reads `text` as plain data, and checks that with a line of code after it CPython gives the same. */
function bothWays(text) {
    const plain = outcome(text, "--no-exec");
    assert.deepEqual(plain, outcome(`${text}\npass\n`));
    return plain;
}

test("the manual's plain data, and the library's, give the bytes that CPython gives", () => {
    const read = (file) => fs.readFileSync(path.join(projectRoot, file), "utf8");
    const example = read("docs/format.md").match(/### Plain data[^]*?```python\n([^]*?)```/)[1];
    for (const text of [example, `\uFEFF${example.replaceAll("\n", "\r\n")}`, read("specs/wave.spec.py")])
        assert.equal(bothWays(text).status, 0);
});

test("plain data gets the diagnostics that CPython's result gets", () => {
    for (const [text, code] of [
        [nod.replace('"pitch": 9', '"pitch": 9, "pitch": 8'), "duplicate-key"],
        [nod.replace("Head", "Haed"), "unknown-bone"],
        [`BAD = {"pich": 9}\n${nod.replace('{"pitch": 9}', "BAD")}`, "unknown-key"],
        [nod.replace("9,", "9 / 2,"), "invalid-value"],
        [`${nod.trim()},`, "invalid-value"],
        [nod.replace("ANIMATION", "ANIMATON"), "no-animation"],
        [nod.replace("ANIMATION = ", ""), "no-animation"],
    ])
        assert.ok(bothWays(text).diagnostics.some((found) => found.code === code), text);
});

test("--no-exec runs no spec, character or source, in any command", () => {
    const workspace = new Workspace();
    workspace.write("code.spec.py", nod + leavesTrace);
    workspace.write("nod.spec.py", nod);
    workspace.write("rigged.spec.py", nod.replace("{", '{"rig": "code.spec.py", '));
    workspace.write("sourced.spec.py", 'ANIMATION = {"source": "code.spec.py"}');
    workspace.write("animspec.toml", '[build]\nspecs = ["sourced.spec.py"]\nout = "out"\n');
    for (const command of [
        "compile code.spec.py out.glb",
        "compile nod.spec.py out.glb --rig code.spec.py",
        "compile rigged.spec.py out.glb",
        "compile sourced.spec.py out.glb",
        "validate .",
        "build",
        "preview code.spec.py -o out.png",
        "inspect code.spec.py",
        "new fresh --rig code.spec.py",
    ]) {
        const { status, stderr } = workspace.run(...command.split(" "), "--no-exec");
        assert.equal(status, 1, command);
        assert.match(stderr, /a call to "open" is not plain data/, command);
        assert.match(stderr, /code\.spec\.py:2:1/, command);
    }
    const ran = () => fs.existsSync(path.join(workspace.folder, "ran"));
    assert.ok(!ran());
    assert.equal(workspace.run("validate", "code.spec.py").status, 0);
    assert.ok(ran());
});

test("build --no-exec does not trust what a build that ran code has cached", () => {
    const project = new Project(1);
    project.spec("code", lean(5), "import math");
    project.build();
    const statuses = () => project.build(["--no-exec"], 1).specs.map((spec) => spec.status);
    assert.deepEqual(statuses(), ["built", "failed"]);
    assert.equal(statuses()[1], "failed");
});
