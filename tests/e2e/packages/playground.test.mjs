import assert from "node:assert/strict";
import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import path from "node:path";
import test from "node:test";
import { launchBrowser } from "../support/browser.mjs";
import { humanoid, jsonOf, packGlb } from "../support/rigs.mjs";
import { dist } from "./support.mjs";

const TYPES = { ".html": "text/html", ".js": "text/javascript", ".mjs": "text/javascript", ".wasm": "application/wasm" };

test("the playground compiles as you type, on your own character", async (context) => {
    const fetched = [];
    const server = http.createServer((request, response) => {
        const file = path.join(dist, "playground", request.url.split("?")[0]);
        fetched.push(path.basename(file));
        response.setHeader("Content-Type", TYPES[path.extname(file)] ?? "application/octet-stream");
        response.end(fs.readFileSync(file));
    });
    await once(server.listen(0, "127.0.0.1"), "listening");
    const browser = await launchBrowser();
    context.after(() => browser.close().then(() => server.close()));
    const page = await browser.newPage({ viewport: { width: 1100, height: 600 } });
    const errors = [];
    page.on("pageerror", (error) => errors.push(error.message));
    page.setDefaultTimeout(90_000);
    const shows = (id, text) => page.locator(id).filter({ hasText: text }).waitFor();
    const playsUpTo = (frame) => page.frameLocator("#player").locator(`#timeline[aria-valuemax="${frame}"]`).waitFor();

    await page.goto(`http://127.0.0.1:${/** @type {import("node:net").AddressInfo} */ (server.address()).port}/index.html`);
    await shows("#status", "Compiled");
    await page.fill("#spec", '\nANIMATION = {"duration_frames": 9, "<b>fsp</b>": 30}');
    await shows("#diagnostics", /Line 2: .*<b>fsp<\/b>/);
    await page.fill("#spec", 'ANIMATION = {"duration_frames": 77}');
    await playsUpTo(77);
    assert.ok(!fetched.includes("pyodide.mjs"));
    await page.fill("#spec", 'import math\nANIMATION = {"duration_frames": math.factorial(4)}');
    await playsUpTo(24);

    await page.evaluate((bytes) => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([new Uint8Array(bytes)], "my hero.glb"));
        document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
    }, [...packGlb(humanoid())]);
    await shows("#status", "Compiled on my hero.glb");
    const [download] = await Promise.all([page.waitForEvent("download"), page.click("#download")]);
    const { nodes, animations } = jsonOf(fs.readFileSync(await download.path()));
    assert.deepEqual([nodes.length, animations.length], [humanoid().nodes.length, 1]);
    assert.deepEqual(errors, []);
});
