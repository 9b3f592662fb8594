// The schema, the explanations and the pages made from them agree with the program.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import test from "node:test";
import { Ajv2020 } from "ajv/dist/2020.js";
import { Workspace, keyed, program, projectRoot } from "./support/workspace.mjs";

function printed(...args) {
    const result = new Workspace().run(...args);
    assert.equal(result.status, 0, result.stderr);
    return result.stdout;
}

for (const [page, ...args] of [
    ["spec.schema.json", "schema"],
    ["keys.md", "schema", "--format", "markdown"],
    ["diagnostics.md", "explain", "--format", "markdown"],
]) {
    test(`docs/${page} is up to date`, () => {
        const committed = fs.readFileSync(path.join(projectRoot, "docs", page), "utf8");
        assert.ok(committed === printed(...args), "run scripts/docs");
    });
}

test("the README's spec is plain data, and passes in strict mode", () => {
    const [, spec] = fs.readFileSync(path.join(projectRoot, "README.md"), "utf8").match(/```python\n(.*?)```/s);
    const workspace = new Workspace();
    workspace.write("bow.spec.py", spec);
    const result = workspace.run("validate", "bow.spec.py", "--strict", "--no-exec");
    assert.equal(result.status, 0, result.stderr);
});

test("each link in the key reference has its heading", () => {
    const page = printed("schema", "--format", "markdown");
    const anchorOf = (title) => title.toLowerCase().replaceAll(" ", "-").replace(/[^\w-]/g, "");
    const anchors = [...page.matchAll(/^## (.*)/gm)].map(([, title]) => anchorOf(title));
    const links = [...page.matchAll(/\]\(#(.*?)\)/g)].map(([, anchor]) => anchor);
    assert.deepEqual(new Set([anchors[0], ...links]), new Set(anchors));
});

const conforms = new Ajv2020({ allowMatchingProperties: true }).compile(JSON.parse(printed("schema")));

function clipsIn(spec) {
    const script = `import json, runpy, sys
names = runpy.run_path(sys.argv[1])
print(json.dumps(names.get("ANIMATIONS") or [names["ANIMATION"]]))`;
    const result = spawnSync("python3", ["-B", "-c", script, spec], { cwd: path.dirname(spec), encoding: "utf8" });
    assert.equal(result.status, 0, result.stderr);
    return JSON.parse(result.stdout);
}

test("the schema accepts every spec in specs/", () => {
    const folder = path.join(projectRoot, "specs");
    const specs = fs.readdirSync(folder, { recursive: true }).filter((name) => String(name).endsWith(".spec.py"));
    assert.ok(specs.length > 0);
    for (const name of specs) {
        for (const clip of clipsIn(path.join(folder, String(name))))
            assert.ok(conforms(clip), `${name}: ${JSON.stringify(conforms.errors)}`);
    }
});

const nod = keyed({ 0: {}, 10: { Head: { pitch: 10 } } });
const posing = (pose) => ({ ...nod, poses: { ...nod.poses, at10: pose } });

for (const [what, clip, sound] of [
    ["a bare clip", nod, true],
    ["a wrapped clip", { animation: nod, _note: 1 }, true],
    ["aliases", { ...posing({ Head: { position: [0, 0, 0.01] } }), rig: "builtin:humanoid" }, true],
    ["remarks", { ...posing({ description: "nod", Head: { pitch: 5, _why: [] } }), description: "x" }, true],
    ["nulls", { ...nod, fps: null, conventions: { axes: null }, ik_hints: null }, true],
    ["a mirrored pose", posing({ mirror: "at0" }), true],
    ["a misspelt key", { ...nod, looop: true }, false],
    ["a misspelt wrapper", { animaton: nod }, false],
    ["a key beside the wrapper", { animation: nod, fps: 30 }, false],
    ["a misspelt angle", posing({ Head: { pich: 10 } }), false],
    ["a misspelt curve", keyed({ 0: {}, 10: {} }, "ease_inn"), false],
    ["a short position", posing({ Head: { location: [0, 0] } }), false],
    ["a number out of range", { ...nod, fps: 0 }, false],
    ["a fractional frame", { ...nod, duration_frames: 10.5 }, false],
    ["a phase without frames", { ...nod, phases: [{ pose: "at0" }] }, false],
]) {
    test(`the schema and the compiler both ${sound ? "accept" : "refuse"} ${what}`, () => {
        const workspace = new Workspace();
        workspace.write("clip.spec.py", `import json\nANIMATION = json.loads(r'''${JSON.stringify(clip)}''')\n`);
        assert.equal(conforms(clip), sound);
        assert.equal(workspace.run("compile", "clip.spec.py", "out.glb").status, sound ? 0 : 1);
    });
}

for (const line of printed("explain").trim().split("\n")) {
    const [code, severity] = line.split(/ +/);
    test(`the example of ${code} raises it`, () => {
        const blocks = /```python\n([^]+?)```\n\n```sh\n([^]+?)```/.exec(printed("explain", code, "--format", "markdown"));
        assert.ok(blocks, "it has no example");
        const workspace = new Workspace();
        workspace.write("example.spec.py", blocks[1]);
        const script = `animspec() { "$0" "$@"; }\n${blocks[2]}`;
        const { stderr } = spawnSync("sh", ["-ec", script, program], { cwd: workspace.folder, encoding: "utf8" });
        assert.ok(stderr.includes(`${severity}[${code}]`), stderr);
        assert.ok(severity === "error" || !stderr.includes("error["), stderr);
    });
}

test("explain takes a code however it is cased, and suggests one for a misspelling", () => {
    assert.match(printed("explain", "FOOT_SLIDE"), /^warning\[foot-slide\]/);
    const result = new Workspace().run("explain", "foot-slid");
    assert.equal(result.status, 2);
    assert.match(result.stderr, /did you mean "foot-slide"/);
});
