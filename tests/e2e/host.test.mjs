// The installed library inside another program: Python, which has threads and an interpreter of its own.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import test from "node:test";
import { packGlb, plant } from "./support/rigs.mjs";
import { Workspace, keyed, program, projectRoot } from "./support/workspace.mjs";

/** A workspace with an installation in it, which has been moved since. */
class Host extends Workspace {
    constructor() {
        super();
        const installed = path.join(this.folder, "first place");
        const said = execFileSync("cmake", ["--install", path.dirname(program), "--prefix", installed], { encoding: "utf8" });
        fs.renameSync(installed, path.join(this.folder, "my tools"));
        this.library = path.join("my tools", said.match(/first place\/(.*libanimspec\.so)$/m)[1]);
    }

    compile(jobs) {
        const script = path.join(projectRoot, "tests/e2e/support/host.py");
        const result = spawnSync("python3", [script, this.library, JSON.stringify(jobs)], { cwd: this.folder, encoding: "utf8", timeout: 120_000 });
        assert.equal(result.stderr, "");
        const { errors, unchanged } = JSON.parse(result.stdout);
        assert.ok(unchanged, "the host keeps its signal handlers and its descriptors");
        return errors;
    }
}

const plain = (animation) => `ANIMATION = ${JSON.stringify(animation)}\n`;
const nod = keyed({ 0: { Head: { pitch: 0 } }, 20: { Head: { pitch: 30 } } }, "ease_in_out");
const chatty = `import sys\nprint("out")\nprint("err", file=sys.stderr)\n${plain(nod)}`;
const fall = plain({ duration_frames: 20, ragdoll: { start_frame: 2 } });
const sway = plain(keyed({ 0: { stalk: { pitch: 0 } }, 9: { stalk: { pitch: 40 } } }));
const take = `HIERARCHY
ROOT stalk
{
OFFSET 0 0 0
CHANNELS 3 Zrotation Xrotation Yrotation
End Site
{
OFFSET 0 1 0
}
}
MOTION
Frames: 2
Frame Time: 0.5
0 0 0
0 30 0
`;

test("the library gives the program's bytes from a moved installation, and prints nothing", () => {
    const host = new Host();
    host.write("plant.bin", packGlb(plant()));
    host.write("take.bvh", take);
    const jobs = [
        { name: "nod", spec: plain(nod), options: {}, flags: [] },
        { name: "bare", spec: plain(nod), options: { mesh: false, tolerance_mm: 5 }, flags: ["--no-mesh", "--tolerance", "5"] },
        { name: "small", spec: plain(nod), options: { optimize: true, no_exec: true }, flags: ["--optimize"] },
        { name: "chatty", spec: chatty, options: { rig: "builtin:humanoid" }, flags: [] },
        { name: "fall", spec: fall, options: {}, flags: [] },
        { name: "sway", spec: sway, options: { rig_bytes: "plant.bin" }, flags: ["--rig", "plant.bin"] },
        { name: "import", spec: sway, options: { rig_bytes: "take.bvh", rig: "take.bvh" }, flags: ["--rig", "take.bvh"] },
    ];
    assert.deepEqual(host.compile(jobs), jobs.map(() => null));
    for (const { name, spec, flags } of jobs) {
        assert.equal(host.run("compile", host.write(`${name}.spec.py`, spec), "out.glb", ...flags).status, 0);
        assert.ok(host.read(`${name}.glb`).equals(host.read("out.glb")), name);
    }
});

test("without the program, plain data and ragdolls compile, and code is an error that says why", () => {
    const host = new Host();
    fs.rmSync(path.join(host.folder, "my tools/bin"), { recursive: true });
    const errors = host.compile([plain(nod), fall, chatty].map((spec, i) => ({ name: `clip${i}`, spec, options: {} })));
    assert.deepEqual(errors.slice(0, 2), [null, null]);
    assert.match(errors[2], /needs the program ".*my tools\/bin\/animspec": no such file/);
});

test("the library exports only its interface, and needs no Python", () => {
    const library = path.join(path.dirname(program), "libanimspec.so");
    const symbols = (kind) => execFileSync("nm", ["-DC", kind, library], { encoding: "utf8" }).trim().split("\n").map((line) => line.slice(19));
    const exported = symbols("--defined-only");
    assert.deepEqual(exported.filter((name) => !/^(animspec_|(.* for )?animspec::api::)/.test(name)), []);
    const header = fs.readFileSync(path.join(projectRoot, "include/animspec/api/animspec.h"), "utf8");
    for (const name of header.match(/animspec_\w+(?=\()/g)) assert.ok(exported.includes(name), name);
    assert.deepEqual(symbols("--undefined-only").filter((name) => /^_?Py/.test(name)), []);
});
