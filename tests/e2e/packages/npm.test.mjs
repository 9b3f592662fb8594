import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import test from "node:test";
import { pathToFileURL } from "node:url";
import { assertAt, play } from "../support/player.mjs";
import { humanoid, jsonOf, packGlb } from "../support/rigs.mjs";
import { Workspace } from "../support/workspace.mjs";
import { assertLikeNative, dist, version } from "./support.mjs";

const workspace = new Workspace();
execFileSync("npm", ["install", "--prefix", workspace.folder, "--ignore-scripts", path.join(dist, `animspec-${version}.tgz`)]);
const run = (...args) => spawnSync(workspace.at("node_modules/.bin/animspec"), args, { cwd: workspace.folder, encoding: "utf8" });
const installed = (file) => import(pathToFileURL(workspace.at(`node_modules/animspec/${file}`)).href);
const { compile } = await installed("index.js");
const lowered = (metres) =>
    `ANIMATION = {"duration_frames": 9, "poses": {"p": {"Hips": {"location": [0, 0, ${metres}]}}}, "phases": [{"frames": [0, 9], "pose": "p"}]}`;

test("the command works", (context) => assertLikeNative(context, workspace, run));

test("compile works from memory, with plain data or code", async () => {
    const hips = async (spec) => (await play((await compile(spec, { rig: packGlb(humanoid()) })).glb)).position("Hips", 4);
    const high = await hips(lowered(0));
    assertAt(await hips(`import math\n${lowered("-math.sqrt(0.01)")}`), [high.x, high.y - 0.1, high.z]);
    assert.equal(jsonOf(Buffer.from((await compile(lowered(0), { name: "low" })).glb)).animations[0].name, "low");
    assert.match(String(workspace.read("node_modules/animspec/index.d.ts")), /function compile\(spec: string/);
});

test("compile gives a mistake as a diagnostic, and throws for a wrong option", async () => {
    const { glb, diagnostics } = await compile("\nANIMATION = {'fsp': 30}");
    assert.equal(glb, undefined);
    assert.ok(diagnostics.some(({ line, message }) => line === 2 && message.includes("fsp")));
    assert.equal((await compile("print(1)", { noExec: true })).glb, undefined);
    await assert.rejects(compile(lowered(0), { target: "quake" }), TypeError);
});

test("Windows paths become the compiler's", async () => {
    const { portableArgument } = await installed("disks.js");
    for (const [word, wanted] of [
        ["c:\\my game\\hero.glb", "/C:/my game/hero.glb"],
        ["--rig=D:\\hero.glb", "--rig=/D:/hero.glb"],
        ["..\\clips\\set.glb#a\\b", "../clips/set.glb#a\\b"],
        ["\\\\?\\C:\\long", "/C:/long"],
        ["builtin:horse", "builtin:horse"],
    ])
        assert.equal(portableArgument(word, "win32"), wanted);
});

test("plain data needs no Pyodide", () => {
    fs.rmSync(workspace.at("node_modules/pyodide"), { recursive: true });
    assert.equal(run("compile", workspace.write("plain.spec.py", lowered(0)), "plain.glb").status, 0);
    assert.match(run("validate", workspace.write("code.spec.py", "print(1)")).stderr, /Pyodide/);
});
