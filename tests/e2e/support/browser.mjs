import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { chromium } from "playwright-core";

/** Headless Chromium: $CHROMIUM, or the one on PATH. */
export function launchBrowser() {
    const onPath = process.env.PATH.split(path.delimiter).map((folder) => path.join(folder, "chromium"));
    const executablePath = process.env.CHROMIUM ?? onPath.find((file) => fs.existsSync(file));
    assert.ok(executablePath, "put chromium on PATH, or name it in CHROMIUM");
    return chromium.launch({ executablePath, args: ["--enable-unsafe-swiftshader", "--disable-quic"] });
}
