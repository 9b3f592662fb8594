import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import test from "node:test";
import { Workspace } from "../support/workspace.mjs";
import { assertLikeNative, dist, version } from "./support.mjs";

const name = `animspec-${version}-linux-x86_64`;
const workspace = new Workspace();
const unpacked = workspace.at(`my tools/${name}`);
fs.mkdirSync(workspace.at("my tools"));
execFileSync("tar", ["xf", path.join(dist, `${name}.tar.gz`), "-C", workspace.at("my tools")]);
const run = (...args) => spawnSync(path.join(unpacked, "bin/animspec"), args, { cwd: workspace.folder, encoding: "utf8", env: {} });

test("the tarball works with an empty environment", (context) => assertLikeNative(context, workspace, run));

test("it runs its own Python", () => {
    const spec = workspace.write("where.spec.py", 'import json\nprint(json.__file__)\nANIMATION = {"duration_frames": 9}');
    assert.match(run("validate", spec).stderr, /my tools/);
});

test("it needs nothing but glibc 2.28, and has its licences", () => {
    const files = fs.readdirSync(unpacked, { recursive: true }).map(String);
    for (const file of files.filter((own) => /\.so(\.\d+)?$|^bin\/./.test(own))) {
        const headers = execFileSync("objdump", ["-p", path.join(unpacked, file)], { encoding: "utf8" });
        for (const [, minor] of headers.matchAll(/GLIBC_2\.(\d+)/g)) assert.ok(Number(minor) <= 28, file);
        for (const [, needed] of headers.matchAll(/NEEDED\s+(\S+)/g))
            assert.ok(/^(lib(c|m|dl|pthread|rt|util)|ld-linux.*)\.so/.test(needed) || files.includes(`lib/${needed}`), `${file}: ${needed}`);
    }
    for (const held of ["python", "bullet", "draco", "eigen3"]) assert.ok(files.some((file) => file.startsWith(`licences/${held}`)), held);
});
