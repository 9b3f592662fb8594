// A project in a temporary folder, whose specs turn the stalk of one small rig.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { packGlb, plant } from "./rigs.mjs";
import { Workspace, keyed, program } from "./workspace.mjs";

export const lean = (pitch) => keyed({ 0: { stalk: { pitch: 0 } }, 30: { stalk: { pitch } } });

export async function until(condition) {
    for (const deadline = Date.now() + 60_000; !condition(); await sleep(2))
        assert.ok(Date.now() < deadline, `never came true: ${condition}`);
}

export class Project extends Workspace {
    constructor(count, more = "") {
        super();
        fs.mkdirSync(this.at("specs"));
        this.write("rig.glb", packGlb(plant()));
        this.write("animspec.toml", `[build]\nspecs = ["specs/*.spec.py"]\nout = "out"\nrig = "rig.glb"\n${more}`);
        for (let i = 0; i < count; ++i) this.spec(`c${i}`, lean(10 + i));
    }

    spec(name, animation, code = "") {
        const text = `true, false = True, False\nANIMATION = ${JSON.stringify(animation)}\n${code}\n`;
        this.write(`specs/${name}.spec.py`, text);
    }

    /** The JSON of a build that must end with `status`. */
    build(options = [], status = 0) {
        const result = this.run("build", "--format", "json", ...options);
        assert.equal(result.status, status, result.stdout + result.stderr);
        return JSON.parse(result.stdout);
    }

    /** The names of the specs that a build compiles. */
    rebuilt(...options) {
        const built = this.build(options).specs.filter((spec) => spec.status === "built");
        return built.map((spec) => path.basename(spec.file, ".spec.py"));
    }

    /** A build in the background. `output` grows as it prints. */
    start(...options) {
        const child = spawn(program, ["build", ...options], { cwd: this.folder });
        const running = { child, output: "", ended: once(child, "exit") };
        for (const stream of [child.stdout, child.stderr]) stream.on("data", (text) => (running.output += text));
        return running;
    }

    listing() {
        return this.has("out") ? fs.readdirSync(this.at("out")).sort() : [];
    }

    contents() {
        return Object.fromEntries(this.listing().map((name) => [name, this.read(`out/${name}`)]));
    }

    manifest() {
        return JSON.parse(this.read("out/manifest.json").toString()).clips;
    }
}
