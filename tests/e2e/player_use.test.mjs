// The player as an author uses it: reading poses off it, finding warnings, comparing clips and saving changes.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { test } from "node:test";
import { withFace } from "./support/faces.mjs";
import { frameOf, nod, open, pageOf, pageOfSpec, picture, shows } from "./support/page.mjs";
import { Workspace, keyed, program } from "./support/workspace.mjs";

const onMannequin = (spec, workspace = new Workspace()) => pageOf(workspace, workspace.writeSpec(spec));
const held = (pose) => keyed({ 0: pose, 600: pose });

function fileOfClips(clips) {
    const workspace = new Workspace();
    workspace.write("set.spec.py", `import json\nANIMATIONS = json.loads(${JSON.stringify(JSON.stringify(clips))})`);
    assert.equal(workspace.run("compile", "set.spec.py", "set.glb").status, 0);
    return pageOf(workspace, "set.glb");
}

/** Where the canvas is solid, as shares of its size. The floor is fainter. */
const figureBox = (page) =>
    page.evaluate(async () => {
        dispatchEvent(new Event("change"));
        await new Promise(requestAnimationFrame);
        const { width, height } = document.querySelector("canvas");
        const context = new OffscreenCanvas(width, height).getContext("2d");
        context.drawImage(document.querySelector("canvas"), 0, 0);
        const { data } = context.getImageData(0, 0, width, height);
        const solid = (x, y) => [0, 1, width, width + 1].every((step) => data[4 * (y * width + x + step) + 3] === 255);
        const box = { left: 1, right: 0, top: 1, bottom: 0 };
        for (let y = 0; y < height - 1; y++) {
            for (let x = 0; x < width - 1; x++) {
                if (!solid(x, y)) continue;
                Object.assign(box, { left: Math.min(box.left, x / width), right: Math.max(box.right, x / width) });
                Object.assign(box, { top: Math.min(box.top, y / height), bottom: Math.max(box.bottom, y / height) });
            }
        }
        return box;
    });

async function assertFramed(page, label) {
    const { left, right, top, bottom } = await figureBox(page);
    assert.ok(left > 0.01 && top > 0.01 && right < 0.99 && bottom < 0.99, `${label} is cut off`);
    assert.ok(Math.max(bottom - top, right - left) > 0.45, `${label} is tiny`);
}

const boxesOf = (page, selector) => page.locator(selector).evaluateAll((all) => all.map((own) => own.getBoundingClientRect().toJSON()));
const overlap = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1.5 && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1.5;

for (const conventions of [{ neutral: "standing", hip_height: 1.9 }, { neutral: "rest" }, { axes: "local" }, { flexion: "negative" }]) {
    test(`the readout is the pose's own entry under ${JSON.stringify(conventions)}`, async (t) => {
        const pose = {
            Hips: { pitch: 5, yaw: 10, roll: 0, location: [0.1, 0.2, -0.05] },
            UpperArmL: { pitch: 50, yaw: 20, roll: -30 },
            LowerArmL: { pitch: conventions.flexion ? -70 : 70, yaw: 0, roll: 0 },
            HandL: { pitch: 10, yaw: 0, roll: 0, shape: "fist" },
            Index1L: { pitch: -20, yaw: 0, roll: 0 },
        };
        const page = await open(t, onMannequin({ conventions, ...held(pose) }));
        for (const [label, entry] of Object.entries(pose)) {
            await page.selectOption("#bone", { label });
            assert.deepEqual(JSON.parse(`{${(await page.textContent("#entry")).slice(0, -1)}}`), { [label]: entry });
        }
    });
}

test("a figure is framed whole when it reaches, travels, or comes from a capture, and in a narrow window", async (t) => {
    const reaching = await open(t, onMannequin(held({ UpperArmR: { pitch: 175 } })));
    await assertFramed(reaching, "a raised arm");
    const walking = await open(t, onMannequin({ gait: { type: "walk", speed: 1.3, path: [[0, 12]] } }));
    await walking.keyboard.press("End");
    await assertFramed(walking, "a walker");
    const workspace = new Workspace();
    const joints = "ROOT a { OFFSET 0 90 0 CHANNELS 1 Yrotation JOINT b { OFFSET 0 50 0 CHANNELS 1 Xrotation End Site { OFFSET 0 40 0 } } }";
    workspace.write("take.bvh", `HIERARCHY\n${joints}\nMOTION\nFrames: 2\nFrame Time: 1\n0 0\n20 10\n`);
    await assertFramed(await open(t, pageOf(workspace, "take.bvh")), "a capture");

    const narrow = await open(t, onMannequin(held({ LowerLegL: { pitch: -60 } })), undefined, { width: 360, height: 640 });
    await assertFramed(narrow, "a figure in a narrow window");
    const [view, ...panels] = await boxesOf(narrow, "canvas, aside, footer");
    assert.ok(view.height > 200 && !panels.some((panel) => overlap(view, panel)));
});

test("every clip's warnings are listed, none hides another, and a click goes to one", async (t) => {
    const broken = { LowerLegL: { pitch: -60 }, LowerLegR: { pitch: -60 }, Head: { yaw: 170 } };
    const page = await open(t, fileOfClips([nod(5), { name: "broken", ...keyed({ 0: {}, 300: {}, 301: broken, 600: broken }) }]));
    await page.locator("#warnings button", { hasText: "LowerLegR" }).first().click();
    assert.equal(await page.locator("#clip option:checked").textContent(), "broken");
    assert.ok([300, 301].includes(await frameOf(page)));
    const marks = await boxesOf(page, "#warning-lane span");
    assert.ok(marks.length >= 3 && !marks.some((a) => marks.some((b) => a !== b && overlap(a, b))));

    const frameless = await open(t, onMannequin(held({ Tail: { yaw: 5 } })));
    assert.match(await frameless.textContent("#warnings"), /bone-missing-on-rig/);
});

test("labels of events and frames stay apart", async (t) => {
    const events = [598, 599, 600].map((frame) => ({ frame, name: `a_long_name_${frame}` }));
    const page = await open(t, onMannequin({ ...nod(5), events }), undefined, { width: 360, height: 640 });
    const labels = await boxesOf(page, "#event-lane span, #tick-lane span:not(:empty)");
    assert.ok(!labels.some((a) => a.right > 361 || labels.some((b) => a !== b && overlap(a, b))));
});

test("typing in a list fires no shortcut, and Loop stays as it was set", async (t) => {
    const page = await open(t, fileOfClips([nod(5), { ...nod(9), name: "second" }]));
    await page.click("#loop");
    await page.focus("#bone");
    await page.keyboard.type("toel");
    assert.deepEqual([await page.isChecked("#trails"), await page.locator("#bone option:checked").textContent()], [false, "ToeL"]);
    await page.selectOption("#clip", { label: "second" });
    assert.ok(await page.isChecked("#loop"));
});

test("contacts, the trajectory, a ghost, colliding parts and morphs are shown", async (t) => {
    const walk = { name: "walk", gait: { type: "walk", speed: 1.2, path: [[0, 3]] } };
    const page = await open(t, fileOfClips([walk, nod(40)]));
    await page.keyboard.press("End");
    assert.deepEqual([...new Set(await page.locator("#contact-lane span").allTextContents())], ["L", "R"]);
    const first = await picture(page);
    await page.click("#trajectory");
    assert.notEqual(await picture(page), first);
    await page.keyboard.press("Home");
    const alone = await picture(page);
    await page.selectOption("#ghost", { label: "nod" });
    for (let tries = 0; (await picture(page)) === alone; tries++) assert.ok(tries < 200, "no ghost");

    const colliding = { ...held({ UpperArmR: { roll: -45 } }), ik_hints: { body: "none" } };
    const marked = await open(t, onMannequin(colliding));
    const unmarked = await open(t, onMannequin({ ...colliding, conventions: { allow: ["self-penetration"] } }));
    const reddest = (own) => own.evaluate(async () => {
        dispatchEvent(new Event("change"));
        await new Promise(requestAnimationFrame);
        const context = new OffscreenCanvas(600, 400).getContext("2d");
        context.drawImage(document.querySelector("canvas"), 0, 0);
        const { data } = context.getImageData(0, 0, 600, 400);
        return data.some((red, i) => i % 4 === 0 && red > 230 && data[i + 1] < 80);
    });
    assert.deepEqual([await reddest(marked), await reddest(unmarked)], [true, false]);

    const smiling = await open(t, pageOfSpec(held({ morphs: { Smile: 0.5 } }), withFace(["Smile"])));
    assert.match(await smiling.textContent("#morphs"), /Smile 0\.50/);
});

test("a save shows that it is compiling, and plays a clip that had ended again", async (t) => {
    const workspace = new Workspace();
    const server = spawn(program, ["preview", workspace.writeSpec(nod(20, 3)), "--watch"], { cwd: workspace.folder });
    t.after(() => server.kill());
    const page = await open(t, /http:\S+/.exec(String(await once(server.stderr, "data")))[0]);
    await page.locator("#play", { hasText: /^Play$/ }).waitFor();
    workspace.write("clip.spec.py", `import time\ntime.sleep(1.5)\nANIMATION = ${JSON.stringify(nod(30, 3000))}`);
    await shows(page, "#progress", "Compiling");
    await shows(page, "#progress", "Compiled at");
    await shows(page, "#play", "Pause");
});
