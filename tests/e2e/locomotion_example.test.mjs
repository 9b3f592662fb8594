// Builds examples/locomotion in a copy, and drives its page in a browser.
import assert from "node:assert/strict";
import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import path from "node:path";
import { after, before, test } from "node:test";
import { launchBrowser } from "./support/browser.mjs";
import { Workspace, projectRoot } from "./support/workspace.mjs";

const project = new Workspace();
const filter = (file) => !["generated", "node_modules", ".animspec-cache"].includes(path.basename(file));
fs.cpSync(path.join(projectRoot, "examples/locomotion"), project.folder, { recursive: true, filter });
const built = project.run("build");
assert.equal(built.status, 0, built.stderr);
fs.symlinkSync(path.join(projectRoot, "tests/e2e/node_modules"), path.join(project.folder, "node_modules"));

const server = http.createServer((request, response) => {
    const file = path.join(project.folder, request.url);
    response.setHeader("Content-Type", file.endsWith(".js") ? "text/javascript" : "text/html");
    response.end(fs.readFileSync(file));
});
let browser;
before(async () => {
    await once(server.listen(0, "127.0.0.1"), "listening");
    browser = await launchBrowser();
});
after(async () => {
    await browser?.close();
    server.close();
});

async function open(t) {
    const page = await browser.newPage({ viewport: { width: 480, height: 360 } });
    const errors = [];
    page.on("pageerror", (error) => errors.push(error.message));
    t.after(async () => {
        await page.close();
        assert.deepEqual(errors, []);
    });
    const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
    await page.goto(`http://127.0.0.1:${port}/index.html`);
    await page.waitForSelector("#playing:text('idle')");
    await page.evaluate(async () => (await import(new URL("main.js", location.href).href)).renderer.setAnimationLoop(null));
    return page;
}

/** Holds keys for some frames of a clock that the test keeps. It gives the clips that played, and how far planted toes went. */
async function drive(page, keys, frames) {
    for (const key of keys) await page.keyboard.down(key);
    const result = await page.evaluate(async (count) => {
        const { hero, wish } = await import(new URL("main.js", location.href).href);
        const toes = () => ["ToeL", "ToeR"].map((name) => hero.object.getObjectByName(name).getWorldPosition(hero.object.position.clone()));
        globalThis.floorHeight ??= toes()[0].y + 0.004;
        const [clips, slides] = [new Set(), []];
        for (let frame = 0; frame < count; ++frame) {
            const from = toes();
            hero.update(1 / 30, wish());
            clips.add(hero.playing);
            toes().forEach((toe, i) => Math.max(toe.y, from[i].y) < globalThis.floorHeight && slides.push(toe.distanceTo(from[i])));
        }
        slides.sort((a, b) => a - b);
        const ahead = hero.object.getWorldDirection(hero.object.position.clone());
        return { clips: [...clips], slides, place: hero.object.position.toArray(), ahead: ahead.toArray() };
    }, frames);
    for (const key of keys) await page.keyboard.up(key);
    return result;
}

/** A foot that skated would go as far as the body does. Between two keys, a planted one strays a little. */
function assertPlanted({ slides, clips }, most = 0.003) {
    assert.ok(slides.length > 15, `${clips}: the toes are down for ${slides.length} frames`);
    const usual = slides[Math.floor(0.7 * slides.length)];
    assert.ok(usual < most, `${clips}: planted toes go ${usual} m in a frame`);
}

test("it sets off, walks and stops, and its feet keep their spots", async (t) => {
    const page = await open(t);
    const walk = await drive(page, ["ArrowUp"], 120);
    assert.deepEqual(walk.clips.slice(-2), ["walk_start", "walk_0"]);
    assert.ok(walk.place[2] > 4 && Math.abs(walk.place[0]) < 1e-6, `${walk.place}`);
    assertPlanted(walk);
    const stop = await drive(page, [], 70);
    assert.match(stop.clips.join(), /walk_stop(_mirrored)?,idle$/);
    assertPlanted(stop);
});

test("it runs to the side, turns and jumps", async (t) => {
    const page = await open(t);
    const run = await drive(page, ["Shift", "ArrowRight"], 150);
    assert.equal(run.clips.at(-1), "run_-90");
    assert.ok(run.place[0] < -9, `${run.place}`);
    assertPlanted(run, 0.007);
    await drive(page, [], 20);
    await drive(page, ["a"], 1);
    const turn = await drive(page, [], 50);
    assert.ok(turn.ahead[0] > 0.999, `${turn.ahead}`);
    assertPlanted(turn);
    assert.deepEqual((await drive(page, ["Space"], 5)).clips, ["jump"]);
});
