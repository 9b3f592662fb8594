// Runs the program named by ANIMSPEC in a temporary folder, and checks what it writes.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { fileURLToPath } from "node:url";
import validator from "gltf-validator";

export const projectRoot = fileURLToPath(new URL("../../..", import.meta.url));

export const program = path.resolve(process.env.ANIMSPEC ?? path.join(projectRoot, "build/animspec"));
const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "animspec-e2e-"));
process.on("exit", () => fs.rmSync(scratch, { recursive: true, force: true }));

export async function assertValid(glb) {
    const { issues } = await validator.validateBytes(new Uint8Array(glb));
    const errors = issues.messages.filter((message) => message.severity === 0);
    assert.deepEqual(errors, []);
}

/** A spec that keys each pose of `{frame: pose}` at its frame, and ends at the last. */
export function keyed(poses, curve = "linear") {
    const frames = Object.keys(poses).map(Number);
    return {
        duration_frames: frames.at(-1),
        poses: Object.fromEntries(frames.map((frame) => [`at${frame}`, poses[frame]])),
        phases: frames.map((frame, i) => ({
            frames: [frame, frames[i + 1] ?? frame],
            pose: `at${frame}`,
            timing_curve: curve,
        })),
    };
}

export class Workspace {
    constructor(folder = fs.mkdtempSync(path.join(scratch, "case-"))) {
        this.folder = folder;
    }

    at(name) {
        return path.join(this.folder, name);
    }

    has(name) {
        return fs.existsSync(this.at(name));
    }

    write(name, bytes) {
        fs.mkdirSync(path.dirname(this.at(name)), { recursive: true });
        fs.writeFileSync(this.at(name), bytes);
        return name;
    }

    read(name) {
        return fs.readFileSync(this.at(name));
    }

    writeSpec(animation) {
        return this.write("clip.spec.py", `true, false = True, False\nANIMATION = ${JSON.stringify(animation)}\n`);
    }

    run(...args) {
        const result = spawnSync(program, args, { cwd: this.folder, encoding: "utf8", timeout: 60_000 });
        assert.ifError(result.error);
        return result;
    }

    succeed(...args) {
        const result = this.run(...args);
        assert.equal(result.status, 0, result.stdout + result.stderr);
        return result;
    }

    /** Runs a command that must fail, name `file` and leave it as it was. Returns what it said. */
    refuse(file, ...args) {
        const before = this.read(file);
        const result = this.run(...args);
        assert.equal(result.status, 1, `${args.join(" ")}: ${result.stderr}`);
        assert.ok(result.stderr.includes(file), result.stderr);
        assert.deepEqual(this.read(file), before);
        return result.stderr;
    }

    /** Compiles to out.glb, on a rig given as bytes or else the spec's own. It may fail. */
    tryCompile(animation, rig, ...options) {
        const rigArguments = rig ? [this.write("rig.glb", rig)] : [];
        return this.run("compile", this.writeSpec(animation), ...rigArguments, "out.glb", ...options);
    }

    /** The output of a run, which must have succeeded and must pass the Khronos validator. */
    async outputOf(result) {
        assert.equal(result.status, 0, result.stderr);
        const glb = this.read("out.glb");
        await assertValid(glb);
        return glb;
    }
}

export function compile(animation, rig, ...options) {
    const workspace = new Workspace();
    return workspace.outputOf(workspace.tryCompile(animation, rig, ...options));
}
