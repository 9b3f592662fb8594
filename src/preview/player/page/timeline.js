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

/**
 * @param {Clip} clip
 * @param {number} width In pixels.
 */
function ticks(clip, width) {
    const [minor, major] = [tickStep(clip, width / 6), tickStep(clip, width / 40)];
    return Array.from({ length: Math.floor(clip.lastFrame / minor) + 1 }, (_, i) => {
        const tick = document.createElement("span");
        tick.style.left = share(i * minor, clip);
        const hasRoom = (1 - (i * minor) / Math.max(clip.lastFrame, 1)) * width + 20 > 7 * String(i * minor).length + 4;
        if ((i * minor) % major === 0 && hasRoom) tick.textContent = String(i * minor);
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

/**
 * Puts each mark in the first row in which it hides no other.
 * @param {HTMLElement} lane
 */
function stackInRows(lane) {
    const spans = /** @type {HTMLElement[]} */ ([...lane.children]);
    if (lane.id === "event-lane") {
        const edge = lane.getBoundingClientRect().right;
        for (const span of spans.filter((own) => own.getBoundingClientRect().right > edge)) span.classList.add("to-the-left");
    }
    const placed = spans.map((span) => ({ span, box: span.getBoundingClientRect() })).sort((a, b) => a.box.left - b.box.left);
    /** @type {number[]} */
    const ends = [];
    for (const { span, box } of placed) {
        const free = ends.findIndex((end) => end <= box.left + 1);
        const row = free < 0 ? ends.length : free;
        ends[row] = box.right;
        span.style.setProperty("--in-row", String(row));
    }
    lane.style.setProperty("--rows", String(ends.length));
}

/** @param {Clip | undefined} clip */
function drawContacts(clip) {
    const legs = [...new Set(clip?.contacts.map(({ label }) => label))];
    const spans = clip?.contacts.map((mark) => {
        const span = markElement(mark, clip, true);
        span.style.setProperty("--in-row", String(legs.indexOf(mark.label)));
        return span;
    });
    element("contact-lane").replaceChildren(...(spans ?? []));
    element("contact-lane").style.setProperty("--rows", String(legs.length));
}

/** @param {Clip | undefined} clip Nothing for the rest pose. */
export function drawTimeline(clip) {
    element("timeline").setAttribute("aria-valuemax", String(clip?.lastFrame ?? 0));
    element("tick-lane").replaceChildren(...(clip ? ticks(clip, Math.max(element("timeline").clientWidth, 80)) : []));
    drawContacts(clip);
    for (const kind of /** @type {const} */ (["phase", "event", "warning"])) {
        const marks = clip?.[`${kind}s`].map((mark) => markElement(mark, clip, kind !== "event")) ?? [];
        element(`${kind}-lane`).replaceChildren(...marks);
        stackInRows(element(`${kind}-lane`));
    }
}

/**
 * @param {Mark} mark
 * @param {number} frame
 */
export const holds = (mark, frame) => mark.first <= Math.round(frame) && Math.round(frame) <= mark.last;

/**
 * As on a contact sheet: of the phases that hold a frame, the one whose pose is nearest, and then the shortest.
 * @param {Clip} clip
 * @param {number} frame
 */
function phaseAt(clip, frame) {
    const fromPose = (/** @type {Mark} */ phase) => (clip.phasesArrive ? phase.last : -phase.first);
    const held = clip.phases.filter((phase) => holds(phase, frame)).reverse();
    return held.sort((a, b) => fromPose(a) - fromPose(b) || a.last - a.first - (b.last - b.first))[0];
}

/**
 * @param {Clip | undefined} clip
 * @param {number} frame
 */
export function showPlayhead(clip, frame) {
    const whole = Math.round(frame);
    element("timeline").setAttribute("aria-valuenow", String(whole));
    element("playhead").style.left = clip ? share(frame, clip) : "0";
    const parts = clip && [
        phaseAt(clip, frame)?.label,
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
