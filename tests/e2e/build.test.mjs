import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import test from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { Project, lean, until } from "./support/project.mjs";
import { humanoid, packGlb } from "./support/rigs.mjs";
import { assertValid } from "./support/workspace.mjs";

const BUNDLE = '[[bundle]]\nspecs = ["specs/*.spec.py"]\nout = "out/all.glb"\n';
const files = (project) => project.manifest().map((clip) => clip.file);
const messages = (report) => report.diagnostics.map((item) => item.message).join("\n");

test("only what changed is built, and the reason is given", () => {
    const project = new Project(3);
    project.write("specs/sizes.py", "FPS = 30\n");
    project.spec("user", lean(5), "from sizes import FPS\nANIMATION['fps'] = FPS");
    assert.equal(project.build(["--dry-run"]).summary.would_build, 4);
    assert.deepEqual(fs.readdirSync(project.folder).sort(), ["animspec.toml", "rig.glb", "specs"]);
    assert.equal(project.rebuilt().length, 4);
    const manifestInode = fs.statSync(project.at("out/manifest.json")).ino;
    fs.utimesSync(project.at("specs/c0.spec.py"), 1, 1);
    assert.deepEqual(project.rebuilt(), []);
    assert.equal(fs.statSync(project.at("out/manifest.json")).ino, manifestInode);

    project.write("specs/sizes.py", "FPS = 60\n");
    project.write("out/c1.glb", "damaged");
    fs.rmSync(project.at("out/c2.glb"));
    const { stdout } = project.run("build", "--explain");
    for (const reason of [/sizes.py changed/, /c1.glb was altered/, /c2.glb is missing/, /3 built, 1 up to date/])
        assert.match(stdout, reason);
    assert.deepEqual(project.rebuilt("--force", "--spec", "specs/c1.spec.py"), ["c1"]);
    assert.equal(project.rebuilt("--key-all").length, 4);
    assert.deepEqual(project.rebuilt("--key-all", project.folder), []);
    assert.equal(project.rebuilt("--key-all", "--optimize").length, 4);
});

test("an edit that keeps a file's size and time is seen", async () => {
    const project = new Project(1);
    for (const pitch of [20, 21, 22]) {
        project.spec("c0", lean(pitch));
        fs.utimesSync(project.at("specs/c0.spec.py"), 1000, 1000);
        if (pitch === 21) await sleep(100); // Long enough for the cache to trust this stamp.
        assert.deepEqual(project.rebuilt(), ["c0"]);
    }
});

test("a file that is edited during a build is built again", () => {
    const project = new Project(0);
    const edit = "open(__file__, 'a').write('# edited\\n')";
    project.spec("a", lean(5), `if not open(__file__).read().endswith('edited\\n'): ${edit}`);
    assert.deepEqual([project.rebuilt(), project.rebuilt(), project.rebuilt()], [["a"], ["a"], []]);
});

test("a damaged cache is discarded", () => {
    const project = new Project(2);
    project.build();
    const flipped = project.read(".animspec-cache/records");
    flipped[flipped.length >> 1] ^= 1;
    for (const bytes of [flipped, flipped.subarray(0, 60), ""]) {
        project.write(".animspec-cache/records", bytes);
        assert.deepEqual(project.rebuilt(), ["c0", "c1"]);
    }
});

test("any number of jobs, shards and compile give the same bytes", async () => {
    const project = new Project(7, BUNDLE);
    project.spec("c5", lean(8), "import math");
    project.spec("c6", { ...lean(9), rig_setup: {} }, "import math");
    project.build(["-j", "1"]);
    const wanted = project.contents();
    await assertValid(wanted["all.glb"]);
    fs.rmSync(project.at("out"), { recursive: true });
    fs.rmSync(project.at(".animspec-cache"), { recursive: true });
    const shards = [1, 2, 3].map((index) => project.start("--shard", `${index}/3`, "-j", "4"));
    for (const shard of shards) assert.equal((await shard.ended)[0], 0, shard.output);
    assert.deepEqual(project.contents(), wanted);
    assert.deepEqual(project.rebuilt(), []);
    project.run("compile", "specs/c6.spec.py", "rig.glb", "alone.glb");
    assert.deepEqual(project.read("alone.glb"), wanted["c6.glb"]);
    assert.deepEqual(project.read("alone.validation.json"), wanted["c6.validation.json"]);
});

test("the manifest lists each clip, and forgets those of deleted specs", () => {
    const project = new Project(1);
    project.write("specs/tree.spec.py", "SPEC = {'mesh': {}}\n");
    const clips = [{ ...lean(5), name: "a", fps: 60 }, { ...lean(6), name: "b" }];
    project.write("specs/two.spec.py", `ANIMATIONS = ${JSON.stringify(clips)}\n`);
    assert.equal(project.build().summary.skipped, 1);
    assert.deepEqual(files(project), ["a.glb", "b.glb", "c0.glb"]);
    assert.deepEqual(project.manifest()[0], {
        file: "a.glb", name: "a", duration: 0.5, fps: 60, loop: false, events: [], travel: [0, 0, 0], turn_deg: 0, speed: 0,
    });
    fs.rmSync(project.at("specs/two.spec.py"));
    project.build();
    assert.deepEqual(files(project), ["c0.glb"]);
    assert.ok(project.has("out/a.glb"));
});

test("a failure stops no other spec, spoils no output and is reported every time", () => {
    const project = new Project(2);
    project.build();
    const before = project.contents();
    project.write("specs/c0.spec.py", "import os; os.abort()\n");
    for (let run = 0; run < 2; ++run) assert.equal(project.build([], 1).diagnostics[0].file, "specs/c0.spec.py");
    assert.deepEqual(project.contents(), before);
});

test("warnings are replayed, and write nothing in strict mode", () => {
    const project = new Project(0);
    project.spec("wavy", { ...lean(5), procedural_layers: [{ type: "sway", target: "stalk", amplitude: 0.6 }] });
    project.build(["--strict"], 1);
    assert.ok(!project.has("out/wavy.glb"));
    const [first, second] = [project.build(), project.build()];
    assert.ok(first.summary.warnings > 0 && second.summary.up_to_date === 1);
    assert.deepEqual(second.diagnostics, first.diagnostics);
    project.build(["--strict"], 1);
});

test("specs that share an output both fail, whatever was built before", () => {
    for (const name of ["c0", "C0"]) {
        const [clean, used] = [new Project(2), new Project(2)];
        used.build();
        const before = used.contents();
        for (const project of [clean, used]) project.spec("rival", { ...lean(50), name });
        const report = clean.build(["-j", "3"], 1);
        assert.deepEqual(report.specs.map((spec) => spec.status), ["failed", "built", "failed"]);
        assert.deepEqual(used.build([], 1).diagnostics, report.diagnostics);
        assert.deepEqual(clean.listing(), ["c1.glb", "manifest.json"]);
        used.build(["--spec", "specs/rival.spec.py"], 1);
        assert.deepEqual(used.contents(), before);
    }
});

test("a bundle refuses a clip's file, two clips of one name and two rigs", () => {
    const project = new Project(1, BUNDLE);
    project.write("human.glb", packGlb(humanoid()));
    for (const [spec, message] of /** @type {[any, RegExp][]} */ ([
        [{ ...lean(5), name: "all" }, /also the output of a bundle/],
        [{ ...lean(5), name: "c0" }, /two clips named "c0"/],
        [{ duration_frames: 5, input_armature: "human.glb" }, /another rig/],
    ])) {
        project.spec("other", spec);
        assert.match(messages(project.build([], 1)), message);
        assert.ok(!project.has("out/all.glb"));
    }
});

test("no name leads out of the output folder, or onto the rig", () => {
    const project = new Project(1);
    project.build();
    fs.symlinkSync(project.folder, project.at("out/link"));
    for (const name of ["../escape", project.at("escape"), "a/../../escape", "link/escape"]) {
        project.spec("c0", { ...lean(5), name });
        project.build([], 1);
        assert.ok(!project.has("escape.glb"));
    }
    fs.copyFileSync(project.at("rig.glb"), project.at("out/c0.glb"));
    project.spec("c0", { ...lean(5), input_armature: "out/c0.glb" });
    assert.match(messages(project.build([], 1)), /both read and written/);
});

test("a killed build leaves whole files and no false record", async () => {
    const count = 40;
    const project = new Project(count);
    const edit = (version) => {
        for (let i = 0; i < count; ++i) project.spec(`c${i}`, lean(10 + i + version), "import time; time.sleep(0.005)");
    };
    const versions = [0, 1].map((version) => (edit(version), project.build(), project.contents()));
    const inode = () => fs.statSync(project.at("out/c0.glb")).ino;
    const moments = [
        () => sleep(2),
        (build) => until(() => build.output.includes("[5/")),
        (build) => until(() => build.output.includes(`[${count}/`)),
        // Outputs are moved into place too quickly for a timer to fall among them.
        (build, before) => {
            for (const deadline = Date.now() + 60_000; inode() === before && Date.now() < deadline; );
        },
    ];
    for (const moment of moments) {
        edit(0);
        const before = inode();
        const build = project.start();
        await moment(build, before);
        build.child.kill("SIGKILL");
        await build.ended;
        for (const name of project.listing().filter((name) => !name.startsWith(".")))
            assert.ok(versions.some((version) => version[name].equals(project.read(`out/${name}`))), name);
        // The cache still describes version 1, and some outputs may not.
        edit(1);
        project.build();
        assert.deepEqual(project.contents(), versions[1]);
    }
});

test("of two builds at once, one does the work", async () => {
    const project = new Project(20);
    project.spec("c0", lean(5), "import time; time.sleep(0.3)"); // So that the builds overlap.
    const builds = [project.start(), project.start()];
    for (const build of builds) assert.equal((await build.ended)[0], 0, build.output);
    await until(() => builds.every((build) => / built/.test(build.output)));
    assert.deepEqual(builds.map((build) => /(\d+) built/.exec(build.output)[1]).sort(), ["0", "20"]);
});

test("watching builds new and mended specs", async (context) => {
    const project = new Project(1);
    const watcher = project.start("--watch");
    context.after(() => watcher.child.kill());
    await until(() => watcher.output.includes("watching"));
    project.write("specs/late.spec.py", "ANIMATION = {\n");
    await until(() => watcher.output.includes("1 failed"));
    project.spec("late", lean(5));
    await until(() => project.has("out/late.glb"));
});

test("paths are shown from where the build was started", () => {
    const project = new Project(1);
    project.write("specs/bad.spec.py", "1 / 0\n");
    assert.equal(project.build([project.folder], 1).diagnostics[0].file, project.at("specs/bad.spec.py"));
});

test("the depfile lists what an unchanged project's manifest depends on", () => {
    const project = new Project(1);
    project.build();
    project.build(["--depfile", "clips.d"]);
    const rule = project.read("clips.d").toString().replaceAll("\\\n", "").split("\n")[0].split(/ +/);
    assert.equal(rule[0], "out/manifest.json:");
    const listed = rule.map((file) => path.resolve(project.folder, file));
    for (const file of ["animspec.toml", "rig.glb", "", "specs", "specs/c0.spec.py"])
        assert.ok(listed.includes(project.at(file)), file);
});

test("the depfile lists the folder of a bundle's specs", () => {
    const project = new Project(1);
    project.write("animspec.toml", '[build]\nspecs = []\nrig = "rig.glb"\n[[bundle]]\nspecs = ["specs"]\nout = "all.glb"\n');
    project.build(["--depfile", "clips.d"]);
    assert.match(project.read("clips.d").toString(), /^specs:$/m);
});

test("wrong usage is refused", () => {
    const project = new Project(1);
    for (const shard of ["0/2", "3/2", "1", "1/", "a/b", "1/2x"]) assert.equal(project.run("build", "--shard", shard).status, 2);
    assert.match(messages(project.build(["--spec", "absent.spec.py"], 1)), /no such spec/);
});
