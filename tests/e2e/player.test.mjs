// The player, in a browser.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import http from "node:http";
import { test } from "node:test";
import { withFace } from "./support/faces.mjs";
import { drag, frameOf, nod, open, pageOf, pageOfSpec, picture, shows, texts } from "./support/page.mjs";
import { humanoid, packGlb, plant } from "./support/rigs.mjs";
import { Workspace, keyed, program } from "./support/workspace.mjs";

test("morphs play", async (t) => {
    const page = await open(t, pageOfSpec(keyed({ 0: {}, 600: { morphs: { Smile: 1 } } }), withFace(["Smile"])));
    await page.click("#play:text('Pause')");
    await page.keyboard.press("Home");
    const before = await picture(page);
    await page.keyboard.press("End");
    assert.notEqual(await picture(page), before);
    await page.keyboard.press("Home");
    assert.equal(await picture(page), before);
});

test("the transport plays, pauses, steps, scrubs, loops and stops", async (t) => {
    const page = await open(t, pageOfSpec(nod(40)));
    await page.waitForSelector('#timeline:not([aria-valuenow="0"])');
    await page.click("#play:text('Pause')");
    await drag(page, "#timeline", 0.1, 0.5);
    assert.equal(await frameOf(page), 300);
    for (const id of ["#next", "#next", "#back"]) await page.click(id);
    await page.keyboard.press("Shift+ArrowRight");
    assert.equal(await frameOf(page), 311);

    await page.selectOption("#speed", "4");
    await page.click("#play:text('Resume')");
    assert.ok((await frameOf(page)) >= 311);
    await shows(page, "#play", "Play");
    assert.equal(await frameOf(page), 600);

    assert.equal(await page.isChecked("#loop"), false);
    await page.click("#loop");
    await page.keyboard.press("ArrowLeft");
    await page.keyboard.press("Space");
    await page.waitForFunction(() => Number(document.querySelector("#timeline").ariaValueNow) < 599);
    assert.equal(await page.textContent("#play"), "Pause");
    await page.click("#stop");
    assert.deepEqual([await frameOf(page), await page.textContent("#play")], [0, "Play"]);
});

test("the readout gives a spec's own angles, and rest keeps a centimetre rig's size", async (t) => {
    const pose = { pitch: 20, yaw: -30, roll: 40 };
    const spec = { name: "pose", loop: true, ...keyed({ 0: { Head: pose, UpperArmR: pose }, 10: { Head: pose, UpperArmR: pose } }) };
    const page = await open(t, pageOfSpec(spec, humanoid({ unitsPerMetre: 100, forward: -1 })));
    assert.deepEqual(await page.locator("#clip option").allTextContents(), ["Rest pose", "pose"]);
    assert.ok(await page.isChecked("#loop"));
    for (const label of ["Head", "UpperArmR"]) {
        await page.selectOption("#bone", { label });
        assert.deepEqual(await texts(page, "pitch", "yaw", "roll"), ["20.0°", "-30.0°", "40.0°"]);
    }
    await page.selectOption("#clip", { label: "Rest pose" });
    assert.deepEqual(await texts(page, "right", "up", "pitch"), ["0.200 m", "1.450 m", "0.0°"]);
    assert.ok(await page.isDisabled("#play"));
});

test("each toggle and the camera change the picture", async (t) => {
    const keys = [
        { frame: 0, location: [-0.4, 0.2, 1.2] },
        { frame: 20, location: [-0.3, 0.9, 1.6] },
    ];
    const phases = [{ frames: [0, 20], ik_targets: { ik_hand_L: keys } }];
    const reach = { name: "reach", duration_frames: 20, rig_setup: { presets: { humanoid_arms: true } }, phases };
    const page = await open(t, pageOfSpec(reach));
    await page.keyboard.press("End");
    assert.ok(await page.isChecked("#skeleton"));
    assert.match(await page.textContent("#warning-lane"), /ik-unreachable/);
    assert.match(await page.textContent("#warnings [aria-current=true]"), /ik-unreachable/);
    const first = await picture(page);
    for (const id of ["#skeleton", "#volumes", "#targets", "#trails", "#mass"]) {
        await page.click(id);
        assert.ok((await picture(page)) !== first, id);
        await page.click(id);
    }
    await drag(page, "#view", 0.2, 0.4);
    assert.ok((await picture(page)) !== first);
    await page.click("#fit");
    assert.ok((await picture(page)) === first);
    for (let x = 160; x < 320 && (await page.isHidden("#readout")); x += 20) await page.mouse.click(x, 180);
    assert.ok(await page.isVisible("#readout"), "a click near a joint selects it");
});

test("names stay text, and the same input gives the same bytes", async (t) => {
    const text = "</script><img src=x id=injected> é {{subject}}";
    const spec = { ...nod(5, 10), name: "<img src=x>" };
    Object.assign(spec.phases[0], { name: text });
    const [one, other] = [new Workspace(), new Workspace()];
    const page = await open(t, pageOfSpec(spec, humanoid(), one));
    pageOfSpec(spec, humanoid(), other);
    assert.ok(one.read("p.html").equals(other.read("p.html")));
    assert.ok(!one.read("p.html").includes("injected"));
    assert.equal(await page.locator("img").count(), 0);
    assert.equal(await page.textContent("#phase-lane span"), text);
});

test("of phases that overlap, the player names the shortest, as a sheet does", async (t) => {
    const phases = [{ name: "short", frames: [0, 10] }, { name: "long", frames: [0, 30] }];
    const page = await open(t, pageOfSpec({ duration_frames: 30, phases }, humanoid(), new Workspace()));
    await page.keyboard.press("Home");
    await page.waitForFunction(() => /frame 0 /.test(document.querySelector("#time").textContent));
    assert.match(await page.textContent("#time"), /^short/);
});

test("a file's clips each bring their own events and loop flag, and may start after 0", async (t) => {
    const keys = Buffer.from(new Float32Array([1, 2, 0, 0, 0, 0, 3, 0]).buffer);
    const rise = { samplers: [{ input: 0, output: 1 }], channels: [{ sampler: 0, target: { node: 1, path: "translation" } }] };
    const file = {
        ...plant(),
        buffers: [{ byteLength: 32, uri: `data:application/octet-stream;base64,${keys.toString("base64")}` }],
        bufferViews: [{ buffer: 0, byteLength: 32 }],
        accessors: [
            { bufferView: 0, componentType: 5126, count: 2, type: "SCALAR", min: [1], max: [2] },
            { bufferView: 0, byteOffset: 8, componentType: 5126, count: 2, type: "VEC3" },
        ],
        animations: [
            { ...rise, name: "again", extras: { loop: true, fps: 30 } },
            { ...rise, name: "once", extras: { loop: false, fps: 30, events: [{ name: "<b>bloom", frame: 15 }] } },
        ],
    };
    const workspace = new Workspace();
    const page = await open(t, pageOf(workspace, workspace.write("clips.glb", packGlb(file))));
    assert.deepEqual([await page.isChecked("#loop"), ...(await texts(page, "event-lane"))], [true, ""]);
    await page.keyboard.press("]");
    assert.deepEqual([await page.isChecked("#loop"), ...(await texts(page, "event-lane"))], [false, "<b>bloom"]);
    await page.selectOption("#bone", { label: "stalk" });
    await drag(page, "#timeline", 0.1, 0.5);
    assert.equal(await page.textContent("#up"), "1.500 m");
});

test("a file with no skin, a mesh that cannot be decoded and no WebGL still give the controls", async (t) => {
    const rig = {
        ...plant(),
        skins: undefined,
        accessors: [{ componentType: 5126, count: 3, type: "VEC3", min: [0, 0, 0], max: [1, 1, 1] }],
        meshes: [{ primitives: [{ attributes: { POSITION: 0 }, mode: 9 }] }],
    };
    rig.nodes[1].mesh = 0;
    const workspace = new Workspace();
    const url = pageOf(workspace, workspace.write("rig.glb", packGlb(rig)));
    const page = await open(t, url, "HTMLCanvasElement.prototype.getContext = () => null");
    assert.match(await page.innerText("#messages"), /no WebGL[^]*mesh cannot be decoded/);
    assert.ok(await page.isChecked("#skeleton"));
    await page.selectOption("#bone", { label: "petal" });
    assert.equal(await page.textContent("#up"), "2.000 m");
});

test("--watch follows saves, keeps the view, shows errors, and stops on Ctrl-C", async (t) => {
    const workspace = new Workspace();
    const server = spawn(program, ["preview", workspace.writeSpec(nod(20, 10)), "--watch"], { cwd: workspace.folder });
    t.after(() => server.kill());
    const [url, port] = /http:\/\/127\.0\.0\.1:(\d+)\//.exec(String(await once(server.stderr, "data")));
    const page = await open(t, url);
    await page.keyboard.press("End");
    await page.selectOption("#bone", { label: "Head" });
    await drag(page, "#view", 0.2, 0.4);
    const first = await picture(page);

    workspace.writeSpec(nod(30, 10));
    await shows(page, "#pitch", "30.0°");
    workspace.write("clip.spec.py", "ANIMATION = {");
    await shows(page, "#findings.failed", "python-error");
    assert.deepEqual(await texts(page, "pitch", "play"), ["30.0°", "Resume"]);
    workspace.writeSpec(nod(20, 10));
    await shows(page, "#pitch", "20.0°");
    await page.waitForSelector("#findings", { state: "hidden" });
    assert.ok((await picture(page)) === first);

    const [refused] = await once(http.get(url, { headers: { host: "other.example" } }), "response");
    assert.equal(refused.resume().statusCode, 403);
    assert.equal((await fetch(`${url}clip.spec.py`)).status, 404);
    assert.match(workspace.run("preview", "clip.spec.py", "--watch", "--port", port).stderr, /cannot listen on port/);

    server.kill("SIGINT");
    assert.deepEqual(await once(server, "exit"), [0, null]);
    await shows(page, "#server-notice", "not answering");
});
