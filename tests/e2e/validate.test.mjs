// What CI relies on: validate, diff, the machine formats and the report.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import test from "node:test";
import { packGlb, plant } from "./support/rigs.mjs";
import { Workspace, keyed } from "./support/workspace.mjs";

const nod = keyed({ 0: {}, 20: { Head: { pitch: 20 } } });
const misspelt = keyed({ 0: {}, 20: { UperArmL: { pitch: 20 } } });
const backwardKnee = {
    ...keyed({ 0: { LowerLegL: { pitch: 0 } }, 20: { LowerLegL: { pitch: -60 } } }),
    rig_setup: { presets: { humanoid_legs: true } },
};

function workspaceWith(files) {
    const workspace = new Workspace();
    for (const [name, content] of Object.entries(files)) {
        fs.mkdirSync(path.dirname(path.join(workspace.folder, name)), { recursive: true });
        const isSpec = typeof content !== "string" && !Buffer.isBuffer(content);
        workspace.write(name, isSpec ? `true = True\nANIMATION = ${JSON.stringify(content)}\n` : content);
    }
    return workspace;
}

function findings(workspace, ...args) {
    const { diagnostics } = JSON.parse(workspace.run(...args, "--format", "json").stdout);
    return diagnostics.filter(({ severity }) => severity !== "note");
}

/** Compiles each of `{name: spec}` to NAME.glb, on a plant. */
function plantClips(specs) {
    const workspace = workspaceWith({ "plant.glb": packGlb(plant()) });
    for (const [name, spec] of Object.entries(specs)) {
        assert.equal(workspace.run("compile", workspace.writeSpec(spec), "plant.glb", `${name}.glb`).status, 0);
    }
    return workspace;
}

const bend = (pitch, frames = 20) => keyed({ 0: { stalk: { pitch: 0 } }, [frames]: { stalk: { pitch } } });

test("a folder is searched in order, past bad files and other assets", () => {
    const workspace = workspaceWith({
        "s/z.spec.py": misspelt,
        "s/deep/a.spec.py": "1 / 0\n",
        "s/good.spec.py": nod,
        "s/sounds/beep.spec.py": "SPEC = {'sound': {}}\n",
    });
    const found = findings(workspace, "validate", "s", "s/z.spec.py").map(({ file, code }) => `${file} ${code}`);
    assert.deepEqual(found, ["s/deep/a.spec.py python-error", "s/z.spec.py unknown-bone"]);
    assert.match(workspace.run("validate", "s").stdout, /^failed: 3 files, 1 clip, 2 errors/);
    assert.equal(workspace.run("validate", "s/good.spec.py", "--strict").status, 0);
    for (const nothing of ["s/sounds", "s/sounds/beep.spec.py", "absent", "absent.glb"]) {
        assert.equal(workspace.run("validate", nothing).status, 1, nothing);
    }
    assert.deepEqual(fs.readdirSync(workspace.folder), ["s"]);
});

test("validate finds what only packing would", () => {
    const rig = JSON.stringify({ ...plant(), images: [{ uri: "gone.png" }] });
    const workspace = workspaceWith({ "plant.gltf": rig, "a.spec.py": bend(10) });
    assert.match(findings(workspace, "validate", "a.spec.py", "--rig", "plant.gltf")[0].message, /gone\.png/);
});

test("machine formats are alone on standard output", () => {
    const workspace = workspaceWith({ "a b.spec.py": "print('hello')\n1 / 0\n", "good.spec.py": nod });
    const [run] = JSON.parse(workspace.run("validate", ".", "--format", "sarif").stdout).runs;
    const [result] = run.results;
    assert.equal(run.tool.driver.rules[result.ruleIndex].id, "python-error");
    assert.equal(result.locations[0].physicalLocation.artifactLocation.uri, "a%20b.spec.py");
    const annotations = workspace.run("compile", "a b.spec.py", "o.glb", "--format", "github").stdout;
    assert.match(annotations, /^::error file=a b\.spec\.py,line=2,[^\n]*\n$/);
    assert.equal(findings(workspace, "compile", "good.spec.py", "good.spec.py/o.glb")[0].code, "write-failed");
    assert.equal(findings(workspace, "diff", "x.glb", "y.glb")[0].file, "x.glb");
});

test("NO_COLOR beats FORCE_COLOR, and a pipe has no colour", () => {
    const workspace = workspaceWith({ "a.spec.py": misspelt });
    const outer = process.env;
    const isColoured = (variables) => {
        process.env = { PATH: outer.PATH, ...variables };
        const { stderr } = workspace.run("validate", "a.spec.py");
        process.env = outer;
        return stderr.includes("\x1b[");
    };
    assert.deepEqual([{}, { FORCE_COLOR: "1" }, { FORCE_COLOR: "1", NO_COLOR: "1" }].map(isColoured), [false, true, false]);
});

test("a strict failure writes the report and keeps the old GLB", () => {
    const workspace = workspaceWith({ "a.spec.py": backwardKnee, "out.glb": "" });
    assert.equal(workspace.run("compile", "a.spec.py", "out.glb", "--strict").status, 1);
    assert.equal(workspace.read("out.glb").toString(), "");
    const report = JSON.parse(workspace.read("out.validation.json").toString());
    assert.equal(report.status, "errors");
    assert.equal(report.summary.frames_checked, 21);
    assert.deepEqual(report.summary.bones_with_violations, ["LowerLegL"]);
    const { frame, type } = report.hinges.LowerLegL.violations.at(-1);
    assert.deepEqual([frame, type], [20, "hyperextension"]);
    workspace.run("validate", "a.spec.py", "--report", "again.json");
    assert.ok(workspace.read("again.json").equals(workspace.read("out.validation.json")));
});

test("a report of several specs sums them and lists each", () => {
    const workspace = workspaceWith({ "a.spec.py": nod, "b.spec.py": backwardKnee });
    assert.equal(workspace.run("validate", ".", "--report", "r.json").status, 0);
    const { summary, clips, hinges } = JSON.parse(workspace.read("r.json").toString());
    assert.equal(summary.frames_checked, 42);
    assert.deepEqual(clips.map((clip) => clip.summary.total_violations), [0, summary.total_violations]);
    assert.equal(hinges.LowerLegL.violations[0].clip, "b");
});

test("a report overwrites no spec, and owns up to a failed write", () => {
    const workspace = workspaceWith({ "a.spec.py": nod });
    assert.equal(workspace.run("validate", "--report", "a.spec.py", ".").status, 2);
    assert.equal(workspace.run("compile", "a.spec.py", "o.glb", "--report", "a.spec.py/r.json").status, 1);
    assert.deepEqual(fs.readdirSync(workspace.folder), ["a.spec.py"]);
    assert.equal(workspace.run("compile", "a.spec.py", "a.spec.py/o.glb", "--report", "r.json").status, 1);
    assert.equal(JSON.parse(workspace.read("r.json").toString()).status, "errors");
});

test("a clip's tracks bind to a rig by name", () => {
    const workspace = plantClips({ a: bend(10) });
    assert.deepEqual(findings(workspace, "validate", "a.glb", "--rig", "plant.glb"), []);
    const found = findings(workspace, "validate", "a.glb", "--rig", "builtin:humanoid");
    assert.deepEqual(found.map(({ code, file }) => [code, file]), [["unbound-track", "a.glb"]]);
    assert.match(found[0].message, /"stalk"/);
    assert.equal(findings(workspace, "validate", "plant.glb")[0].code, "no-animation");
});

test("diff measures the chord that the farthest point sweeps", () => {
    const workspace = plantClips({ a: bend(10), b: { ...bend(20), name: "other" } });
    const { largest } = JSON.parse(workspace.run("diff", "a.glb", "b.glb", "--format", "json").stdout);
    assert.deepEqual([largest.bone, largest.frame], ["petal", 20]);
    assert.ok(Math.abs(largest.distance_mm - 2 * 2100 * Math.sin((5 * Math.PI) / 180)) < 0.2);
    assert.equal(workspace.run("diff", "a.glb", "b.glb", "--tolerance", "366").status, 1);
    assert.equal(workspace.run("diff", "a.glb", "b.glb", "--tolerance", "367").status, 0);
    assert.equal(workspace.run("diff", "a.glb", "a.glb", "--tolerance", "0").status, 0);
});

test("diff counts lengths and unpaired clips", () => {
    const workspace = plantClips({ a: bend(0), long: bend(0, 30) });
    assert.match(workspace.run("diff", "a.glb", "long.glb").stdout, /lasts 0\.6667 s.*differ/s);
    workspace.run("compile", workspace.writeSpec({ ...bend(5), name: "extra" }), "a.glb", "two.glb");
    assert.match(workspace.run("diff", "a.glb", "two.glb").stdout, /"extra" is only in "two\.glb".*differ/s);
    assert.equal(workspace.run("diff", "a.glb", "two.glb", "--clip", "clip").status, 0);
    assert.match(workspace.run("diff", "a.glb", "two.glb", "--clip", "clpi").stderr, /no-animation/);
});
