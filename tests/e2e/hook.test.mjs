// The example pre-commit hook, in a scratch repository.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import test from "node:test";
import { Workspace, program, projectRoot } from "./support/workspace.mjs";

const sound = 'ANIMATION = {"duration_frames": 10}\n';
const faulty = 'ANIMATION = {"duration_frames": 10, "looop": True}\n';

class Repository extends Workspace {
    constructor() {
        super();
        this.git("init", "--template=");
        fs.cpSync(path.join(projectRoot, "examples/ci/pre-commit"), path.join(this.folder, ".git/hooks/pre-commit"));
    }

    git(...args) {
        const env = { PATH: process.env.PATH, HOME: this.folder, ANIMSPEC: program };
        const identity = ["-c", "user.name=test", "-c", "user.email=test@example.invalid"];
        return spawnSync("git", [...identity, ...args], { cwd: this.folder, env, encoding: "utf8" });
    }

    stage(name, text) {
        assert.equal(this.git("add", "--", this.write(name, text)).status, 0);
    }

    assertCommits() {
        const result = this.git("commit", "-m", "Change");
        assert.equal(result.status, 0, result.stderr);
    }

    assertRefuses(pattern) {
        const result = this.git("commit", "-m", "Change");
        assert.equal(result.status, 1);
        assert.match(result.stderr, pattern);
    }
}

test("a spec is checked whatever its name", () => {
    for (const name of ["big wave.spec.py", "-é [1].spec.py"]) {
        const repository = new Repository();
        repository.stage(name, faulty);
        repository.assertRefuses(/unknown-key/);
        repository.stage(name, sound);
        repository.assertCommits();
    }
});

test("what is staged counts, and later edits do not", () => {
    const repository = new Repository();
    repository.stage("a.spec.py", faulty);
    repository.write("a.spec.py", sound);
    repository.assertRefuses(/a\.spec\.py:1:\d+: error\[unknown-key\]/);
    repository.stage("a.spec.py", sound);
    repository.write("a.spec.py", faulty);
    repository.assertCommits();
    assert.equal(String(repository.read("a.spec.py")), faulty);
});

test("characters, other files and deletions pass", () => {
    const repository = new Repository();
    repository.stage("knight.spec.py", 'SPEC = {"character": {}}\n');
    repository.stage("notes.py", "not Python");
    repository.stage("a.spec.py", sound);
    repository.assertCommits();
    repository.git("rm", "a.spec.py");
    repository.assertCommits();
});
