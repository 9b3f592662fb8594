// Follows `preview --watch`.
import { element, setText } from "./dom.js";
import { decodeSubject } from "./subject.js";

/** @import {Player} from "./player.js" */

const POLL_MILLISECONDS = 200;

/** @param {string} path */
async function get(path) {
    const response = await fetch(path);
    if (!response.ok) throw new Error(response.statusText);
    return response;
}

/** @param {Player} player */
export async function followServer(player) {
    let shown = "";
    let seen = 0;
    for (;;) {
        try {
            /** @type {{version: string, findings: string, failed: boolean, revision: number, compiling: boolean}} */
            const { version, findings, failed, revision, compiling } = await (await get("status")).json();
            if (version && version !== shown) {
                await player.show(decodeSubject(await (await get("subject")).text()));
                shown = version;
            }
            if (compiling) setText("progress", "Compiling\u2026");
            else if (revision !== seen) setText("progress", `${failed ? "Failed" : "Compiled"} at ${new Date().toLocaleTimeString()}`);
            seen = revision;
            // Warnings are in the list.
            setText("findings", failed ? findings.trimEnd() : "");
            element("findings").classList.toggle("failed", failed);
            setText("server-notice", failed && shown ? "This is the last clip that compiled." : "");
        } catch {
            setText("server-notice", "animspec is not answering, so saves are not shown.");
        }
        await new Promise((resolve) => setTimeout(resolve, POLL_MILLISECONDS));
    }
}
