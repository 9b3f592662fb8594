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
    for (;;) {
        try {
            /** @type {{version: string, findings: string, failed: boolean}} */
            const { version, findings, failed } = await (await get("status")).json();
            if (version && version !== shown) {
                await player.show(decodeSubject(await (await get("subject")).text()));
                shown = version;
            }
            setText("findings", findings.trimEnd());
            element("findings").classList.toggle("failed", failed);
            setText("server-notice", failed && shown ? "This is the last clip that compiled." : "");
        } catch {
            setText("server-notice", "animspec is not answering, so saves are not shown.");
        }
        await new Promise((resolve) => setTimeout(resolve, POLL_MILLISECONDS));
    }
}
