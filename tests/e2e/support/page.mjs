// Opens the player in a browser.
import assert from "node:assert/strict";
import path from "node:path";
import { after, before } from "node:test";
import { pathToFileURL } from "node:url";
import { launchBrowser } from "./browser.mjs";
import { humanoid, packGlb } from "./rigs.mjs";
import { Workspace, keyed } from "./workspace.mjs";

let browser;
before(async () => {
    browser = await launchBrowser();
});
after(() => browser?.close());

export async function open(t, url, initScript, viewport = { width: 760, height: 480 }) {
    const page = await browser.newPage({ viewport, offline: url.startsWith("file:") });
    const errors = [];
    page.on("pageerror", (error) => errors.push(error.message));
    t.after(async () => {
        await page.close();
        assert.deepEqual(errors, []);
    });
    if (initScript) await page.addInitScript(initScript);
    await page.goto(url);
    await page.waitForSelector("#view[data-ready]");
    return page;
}

export function pageOf(workspace, ...args) {
    const result = workspace.run("preview", ...args, "-o", "p.html");
    assert.equal(result.status, 0, result.stderr);
    return pathToFileURL(path.join(workspace.folder, "p.html")).href;
}

export function pageOfSpec(spec, rig = humanoid(), workspace = new Workspace()) {
    return pageOf(workspace, workspace.writeSpec(spec), "--rig", workspace.write("rig.glb", packGlb(rig)));
}

export const nod = (pitch, last = 600) => ({ name: "nod", ...keyed({ 0: { Head: { pitch: 0 } }, [last]: { Head: { pitch } } }) });
export const frameOf = async (page) => Number(await page.getAttribute("#timeline", "aria-valuenow"));
export const shows = (page, id, text) => page.locator(id).filter({ hasText: text }).waitFor();
export const texts = (page, ...ids) => Promise.all(ids.map((id) => page.textContent(`#${id}`)));

/** The canvas alone, as it is drawn next. */
export const picture = (page) =>
    page.evaluate(() => {
        dispatchEvent(new Event("change"));
        return new Promise((done) => requestAnimationFrame(() => done(document.querySelector("canvas").toDataURL())));
    });

export async function drag(page, selector, from, to) {
    const { x, y, width, height } = await page.locator(selector).boundingBox();
    await page.mouse.move(x + from * width, y + height / 2);
    await page.mouse.down();
    await page.mouse.move(x + to * width, y + height / 2);
    await page.mouse.up();
}
