// The ruler with its phases, events and warnings, and the words for where the playhead is.
import { element, setText } from "./dom.js";

/** @import {Clip, Mark} from "./subject.js" */

/**
 * @param {number} frames
 * @param {Clip} clip
 */
const share = (frames, clip) => `${(100 * frames) / Math.max(clip.lastFrame, 1)}%`;

/**
 * The least of 1, 5, 10, 50, 100... that divides the clip into at most `most` parts.
 * @param {Clip} clip
 * @param {number} most
 */
function tickStep(clip, most) {
    let step = 1;
    for (let i = 0; clip.lastFrame / step > most; i++) step *= i % 2 ? 2 : 5;
    return step;
}

/** @param {Clip} clip */
function ticks(clip) {
    const [minor, major] = [tickStep(clip, 150), tickStep(clip, 24)];
    return Array.from({ length: Math.floor(clip.lastFrame / minor) + 1 }, (_, i) => {
        const tick = document.createElement("span");
        tick.style.left = share(i * minor, clip);
        if ((i * minor) % major === 0) tick.textContent = String(i * minor);
        return tick;
    });
}

/**
 * @param {Mark} mark
 * @param {Clip} clip
 * @param {boolean} hasLength
 */
function markElement(mark, clip, hasLength) {
    const [first, last] = [mark.first, mark.last].map((frame) => Math.min(Math.max(frame, 0), clip.lastFrame));
    const span = document.createElement("span");
    span.textContent = mark.label;
    span.title = `${mark.label} (${first === last ? first : `${first} to ${last}`})\n${mark.detail}`.trim();
    span.style.left = share(first, clip);
    if (hasLength) span.style.width = share(last - first, clip);
    return span;
}

/** @param {Clip | undefined} clip Nothing for the rest pose. */
export function drawTimeline(clip) {
    element("timeline").setAttribute("aria-valuemax", String(clip?.lastFrame ?? 0));
    element("tick-lane").replaceChildren(...(clip ? ticks(clip) : []));
    for (const kind of /** @type {const} */ (["phase", "event", "warning"])) {
        const marks = clip?.[`${kind}s`].map((mark) => markElement(mark, clip, kind !== "event")) ?? [];
        element(`${kind}-lane`).replaceChildren(...marks);
    }
}

/**
 * @param {Clip | undefined} clip
 * @param {number} frame
 */
export function showPlayhead(clip, frame) {
    const whole = Math.round(frame);
    const isCurrent = (/** @type {Mark} */ mark) => mark.first <= whole && whole <= mark.last;
    element("timeline").setAttribute("aria-valuenow", String(whole));
    element("playhead").style.left = clip ? share(frame, clip) : "0";
    const warnings = clip?.warnings.filter(isCurrent) ?? [];
    setText("current-warnings", warnings.map((mark) => `${mark.label}: ${mark.detail}`).join("\n"));
    const parts = clip && [
        // As on a contact sheet: of phases that overlap, the last to start, and then the shortest.
        clip.phases.filter(isCurrent).sort((a, b) => a.first - b.first || b.last - a.last).at(-1)?.label,
        `frame ${whole} / ${clip.lastFrame}`,
        `${(frame / clip.fps).toFixed(2)} s`,
        `${Number(clip.fps.toFixed(2))} fps`,
    ];
    setText("time", parts?.filter(Boolean).join(" \u00b7 ") ?? "");
}

/** @param {(share: number) => void} scrub Told how far along the timeline the pointer is pressed. */
export function onScrub(scrub) {
    const timeline = element("timeline");
    const follow = (/** @type {PointerEvent} */ event) => {
        const { left, width } = timeline.getBoundingClientRect();
        if (timeline.hasPointerCapture(event.pointerId)) scrub((event.clientX - left) / width);
    };
    timeline.addEventListener("pointerdown", (event) => {
        if (event.button === 0) timeline.setPointerCapture(event.pointerId);
        follow(event);
    });
    timeline.addEventListener("pointermove", follow);
}
