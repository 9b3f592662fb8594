// What a build may write over, and what it may not pass over.
import assert from "node:assert/strict";
import fs from "node:fs";
import test from "node:test";
import { Project, lean } from "./support/project.mjs";
import { packGlb, plant } from "./support/rigs.mjs";
import { Workspace } from "./support/workspace.mjs";

const forgetCache = (project) => fs.rmSync(project.at(".animspec-cache"), { recursive: true });
const names = (project) => project.manifest().map((clip) => clip.name);

test("a build replaces no file of the user's, and goes on with the rest", () => {
    const project = new Project(2, '[[bundle]]\nspecs = ["specs"]\nout = "art/all.glb"\n');
    const files = ["out/c0.glb", "art/all.glb", "out/manifest.json"];
    for (const file of files) project.write(file, file.endsWith(".glb") ? packGlb(plant()) : "{ not even JSON");
    for (const file of files) project.refuse(file, "build");
    assert.ok(project.has("out/c1.glb"));
    project.build(["--overwrite"]);
    assert.deepEqual(names(project), ["c0", "c1", "c0", "c1"]);
    project.write("out/manifest.json", "<<<<<<< merge");
    project.build();
    project.write("out/manifest.json", '{"name": "my game"}');
    project.refuse("out/manifest.json", "build");
});

test("another spec's rig in the output folder is kept even from --overwrite", () => {
    const project = new Project(2);
    project.write("out/c0.glb", packGlb(plant()));
    project.spec("c1", { ...lean(5), input_armature: "out/c0.glb" });
    assert.match(project.refuse("out/c0.glb", "build", "--overwrite"), /both read and written/);
    assert.ok(project.has("out/c1.glb"));
    forgetCache(project);
    project.refuse("out/c0.glb", "build", "--overwrite", "--spec", "specs/c0.spec.py");
});

test("the project's rig is kept even if animspec made it", () => {
    const project = new Project(0);
    project.succeed("compile", project.writeSpec({ duration_frames: 1 }), "hero.glb");
    project.write("animspec.toml", '[build]\nspecs = ["specs"]\nout = "."\nrig = "hero.glb"');
    project.spec("hero", { duration_frames: 1, input_armature: "builtin:spider" });
    project.refuse("hero.glb", "build");
});

test("unmarked outputs that the manifest lists are the build's own", () => {
    const project = new Project(1);
    project.build();
    forgetCache(project);
    project.write("out/c0.glb", packGlb(plant()));
    assert.deepEqual(project.rebuilt(), ["c0"]);
});

test("under --no-exec a build writes nothing outside its project", () => {
    const elsewhere = new Workspace();
    const attempt = (settings, link, target = elsewhere.folder) => {
        const project = new Project(0);
        project.write("specs/a.spec.py", "ANIMATION = {'duration_frames': 1}");
        project.write("animspec.toml", settings);
        for (const folder of ["generated", ".animspec-cache"]) {
            if (link?.startsWith(`${folder}/`)) fs.mkdirSync(project.at(folder));
        }
        if (link) fs.symlinkSync(target, project.at(link));
        project.build(["--no-exec"], 1);
        assert.deepEqual(fs.readdirSync(elsewhere.folder), [], settings + link);
        return project;
    };
    attempt(`[[bundle]]\nspecs = ["specs"]\nout = "${elsewhere.at("all.glb")}"`);
    for (const link of ["generated", ".animspec-cache"]) attempt("", link);
    for (const link of ["generated/manifest.json", "generated/a.glb", ".animspec-cache/records", ".animspec-cache/lock"])
        attempt("", link, elsewhere.at("new"));
    attempt(`[build]\nout = "${elsewhere.folder}"`).build();
    assert.ok(elsewhere.has("a.glb"));
});

test("two specs with one output fail in whichever shard", () => {
    for (const shard of ["1/2", "2/2"]) {
        const project = new Project(2);
        project.spec("c1", { ...lean(5), name: "c0" });
        assert.match(project.build(["--shard", shard], 1).diagnostics[0].message, /also the output of/);
    }
});

test("with no cache, the manifest keeps the clips that this run does not build", () => {
    const project = new Project(4);
    project.build();
    forgetCache(project);
    fs.rmSync(project.at("specs/c3.spec.py"));
    project.build(["--spec", "specs/c1.spec.py"]);
    assert.deepEqual(names(project), ["c0", "c1", "c2"]);
    forgetCache(project);
    project.write("specs/c2.spec.py", "ANIMATION = {");
    project.build([], 1);
    assert.deepEqual(names(project), ["c0", "c1", "c2"]);
});

test("a report goes when its clip no longer asks for one", () => {
    const project = new Project(0);
    project.spec("a", { ...lean(5), rig_setup: {} });
    project.build();
    assert.deepEqual(project.listing(), ["a.glb", "a.validation.json", "manifest.json"]);
    project.spec("a", lean(5));
    project.build();
    assert.deepEqual(project.listing(), ["a.glb", "manifest.json"]);
});

test("no clip is passed over for its file's or its variable's name", () => {
    const project = new Project(1);
    fs.renameSync(project.at("specs/c0.spec.py"), project.at("specs/Walk.Spec.PY"));
    project.build();
    assert.deepEqual(names(project), ["Walk"]);
    assert.match(project.succeed("validate", "specs").stdout, /1 file/);
    for (const value of [lean(5), [lean(5)], { clip: lean(5) }, { source: "Walk.Spec.PY" }]) {
        project.write("specs/slip.spec.py", `SPEC = ${JSON.stringify(value)}`);
        assert.equal(project.build([], 1).diagnostics[0].help, "rename SPEC to ANIMATION");
    }
});

test("strict mode fails on a warning about the project's file", () => {
    const project = new Project(1, '[rigs."gone.glb"]\nforward = "-Z"\n');
    const [build, validate] = [["build"], ["validate", "specs"]];
    const check = (...commands) => {
        for (const command of commands) {
            assert.match(project.succeed(...command).stderr, /animspec.toml.*warning/);
            assert.equal(project.run(...command, "--strict").status, 1, command[0]);
        }
    };
    check(build, validate, ["compile", "specs/c0.spec.py", "alone.glb"]);
    const misspelt = '[build]\nrig = "rig.glb"\nspecs = ["specs", "spces"]\n';
    project.write("animspec.toml", misspelt);
    check(build, validate);
    project.write("animspec.toml", `${misspelt}strict = true\n`);
    project.build([], 1);
});

test("the manifest has the names that Godot shows", () => {
    const project = new Project(0, 'target = "godot"\n');
    project.spec("sway", { ...lean(0), loop: true });
    project.spec("reload_cycle", lean(5));
    project.build(["--strict"]);
    assert.deepEqual(names(project), ["reload_cycle-once", "sway"]);
});
