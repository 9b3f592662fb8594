// What each button, key and pointer does.
import { dropdown, element } from "./dom.js";
import { drawTimeline, onScrub } from "./timeline.js";

/** @import {Player} from "./player.js" */

/**
 * @param {string} id
 * @param {number} by
 */
function turnDropdown(id, by) {
    const list = dropdown(id);
    if (!list.options[list.selectedIndex + by]) return;
    list.selectedIndex += by;
    list.dispatchEvent(new Event("change", { bubbles: true }));
}

/** @param {Player} player */
function bindKeys(player) {
    const { transport } = player;
    const click = (/** @type {string} */ id) => () => element(id).click();
    /** @type {Record<string, (stride: number) => unknown>} */
    const keys = {
        " ": click("play"),
        s: click("stop"),
        l: click("loop"),
        b: click("skeleton"),
        v: click("volumes"),
        i: click("targets"),
        t: click("trails"),
        j: click("trajectory"),
        m: click("mass"),
        f: click("fit"),
        arrowleft: (stride) => player.clip && transport.step(-stride),
        arrowright: (stride) => player.clip && transport.step(stride),
        home: () => player.clip && transport.seek(0),
        end: () => player.clip && transport.seek(Infinity),
        "[": () => turnDropdown("clip", -1),
        "]": () => turnDropdown("clip", 1),
        "-": () => turnDropdown("speed", -1),
        "+": () => turnDropdown("speed", 1),
        "=": () => turnDropdown("speed", 1),
    };
    addEventListener("keydown", (event) => {
        const act = keys[event.key.toLowerCase()];
        if (!act || event.ctrlKey || event.metaKey || event.altKey) return;
        // Keys that are typed into a list pick from it.
        if (document.activeElement?.matches("select")) return;
        // Space still works a control that was reached with Tab.
        if (event.key === " " && document.activeElement?.matches("button, input, summary")) return;
        event.preventDefault();
        act(event.shiftKey ? 10 : 1);
        player.redraw();
    });
    // One that was clicked gives up the focus, so that Space goes on meaning Play.
    addEventListener("click", (event) => {
        const focused = document.activeElement;
        if (event.detail > 0 && focused instanceof HTMLElement && !focused.matches("select")) focused.blur();
    });
}

/** @param {Player} player */
function bindPointer(player) {
    let pressed = { x: 0, y: 0 };
    element("view").addEventListener("pointerdown", (event) => {
        pressed = event;
        if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
    });
    element("view").addEventListener("click", (event) => {
        const isDrag = Math.hypot(event.x - pressed.x, event.y - pressed.y) > 4;
        if (!isDrag) player.selectJointAt(event);
    });
    onScrub((share) => {
        if (player.clip) player.transport.seek(share * player.clip.lastFrame);
        player.redraw();
    });
}

/** @param {Player} player */
export function bindControls(player) {
    const { transport } = player;
    const buttons = {
        play: () => transport.toggle(),
        stop: () => transport.stop(),
        back: () => transport.step(-1),
        next: () => transport.step(1),
        fit: () => player.stage.fit(),
    };
    for (const [id, act] of Object.entries(buttons)) element(id).addEventListener("click", act);
    element("clip").addEventListener("change", () => player.startClip());
    element("ghost").addEventListener("change", () => player.showGhost());
    element("loop").addEventListener("change", () => player.keepLoop());
    addEventListener("resize", () => drawTimeline(player.clip));
    for (const type of ["click", "change"]) addEventListener(type, () => player.redraw());
    bindKeys(player);
    bindPointer(player);
}
