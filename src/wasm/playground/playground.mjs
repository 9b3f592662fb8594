// A spec beside its player. `scripts/package npm` puts the package and Pyodide next to this file.

/** @type {typeof import("../npm/index.js")} */
const animspec = await import(new URL("animspec/index.js", import.meta.url).href);

/** @import {Diagnostic} from "../npm/index.js" */

const TYPING_PAUSE_MILLISECONDS = 250;
const SPEC = "clip.spec.py";
const KEPT = "animspec-playground-spec";
const SUBJECT = /(?<=<script id="subject" type="text\/plain">)[^<]*/;

const element = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));
const editor = /** @type {HTMLTextAreaElement} */ (element("spec"));
const starter = /** @type {HTMLSelectElement} */ (element("starter"));
const player = /** @type {HTMLIFrameElement} */ (element("player"));
const decode = (/** @type {Uint8Array} */ bytes) => new TextDecoder().decode(bytes);
const say = (/** @type {string} */ text) => (element("status").textContent = text);

/** @type {{name: string, bytes: Uint8Array} | undefined} */
let rig;
/** @type {Promise<unknown> | undefined} */
let playerLoaded;
let starterText = "";
let edits = 0;
let isCompiling = false;

/** @param {number} line From 1. */
function selectLine(line) {
    const lines = editor.value.split("\n");
    const start = lines.slice(0, line - 1).reduce((sum, own) => sum + own.length + 1, 0);
    editor.focus();
    editor.setSelectionRange(start, start + (lines[line - 1]?.length ?? 0));
    editor.scrollTop = (editor.scrollHeight * (line - 4)) / lines.length;
}

/** @param {Diagnostic} diagnostic */
function diagnosticRow({ severity, code, message, help, file, line }) {
    const row = document.createElement("button");
    const ownLine = file === SPEC && line;
    row.className = severity;
    row.textContent = `${ownLine ? `Line ${line}: ` : ""}${message} (${code})${help ? `\n${help}` : ""}`;
    if (ownLine) row.addEventListener("click", () => selectLine(ownLine));
    return row;
}

/**
 * The first page that is written becomes the player, and is then sent each subject, so that it keeps its view.
 * @param {string} page
 */
async function play(page) {
    playerLoaded ??= new Promise((resolve) => {
        player.addEventListener("load", resolve, { once: true });
        player.srcdoc = page.replace(SUBJECT, "parent");
    });
    await playerLoaded;
    player.contentWindow?.postMessage(SUBJECT.exec(page)?.[0], "*");
}

async function compileOnce() {
    const files = { [SPEC]: editor.value, ...(rig && { [rig.name]: rig.bytes }) };
    const args = ["preview", SPEC, "-o", "player.html", "--format", "json", ...(rig ? ["--rig", `./${rig.name}`] : [])];
    const result = await animspec.run(args, files);
    element("diagnostics").replaceChildren(...JSON.parse(result.stdout).diagnostics.map(diagnosticRow));
    const page = result.files["player.html"];
    if (page) await play(decode(page));
    say(page ? `Compiled on ${rig?.name ?? "the built-in mannequin"}` : "Failed. The player has the last clip that compiled.");
}

/** One at a time, and again if the spec has changed meanwhile. */
async function refresh() {
    edits++;
    if (isCompiling) return;
    isCompiling = true;
    for (let seen = 0; seen !== edits; ) {
        seen = edits;
        say("Compiling\u2026");
        await compileOnce().catch((error) => say(`The compiler failed: ${error}`));
    }
    isCompiling = false;
}

async function startFrom() {
    if (editor.value !== starterText && !confirm("Replace your spec?")) return;
    const { files } = await animspec.run(["new", "clip", "--from", starter.value]);
    editor.value = starterText = decode(files[SPEC]);
    localStorage.removeItem(KEPT);
    await refresh();
}

/** @param {File | undefined} file */
async function takeRig(file) {
    if (!file) return;
    rig = { name: file.name, bytes: new Uint8Array(await file.arrayBuffer()) };
    await refresh();
}

async function download() {
    const { glb } = await animspec.compile(editor.value, { rig: rig?.bytes, rigName: rig?.name });
    if (!glb) return say("Mend the errors first.");
    const href = URL.createObjectURL(new Blob([glb]));
    Object.assign(document.createElement("a"), { href, download: "clip.glb" }).click();
    URL.revokeObjectURL(href);
}

/** @param {EventTarget} target */
function acceptDrops(target) {
    target.addEventListener("dragover", (event) => event.preventDefault());
    target.addEventListener("drop", (event) => {
        const file = /** @type {DragEvent} */ (event).dataTransfer?.files[0];
        if (file) event.preventDefault();
        takeRig(file);
    });
}

/** @type {ReturnType<typeof setTimeout> | undefined} */
let pause;
editor.addEventListener("input", () => {
    localStorage.setItem(KEPT, editor.value);
    clearTimeout(pause);
    pause = setTimeout(refresh, TYPING_PAUSE_MILLISECONDS);
});
starter.addEventListener("change", startFrom);
element("download").addEventListener("click", download);
element("rig").addEventListener("change", ({ target }) => takeRig(/** @type {HTMLInputElement} */ (target).files?.[0]));
acceptDrops(window);
player.addEventListener("load", () => player.contentWindow && acceptDrops(player.contentWindow));

/** @type {string[]} */
const names = await (await fetch(new URL("starters.json", import.meta.url))).json();
starter.replaceChildren(...names.map((name) => new Option(name, name, false, name === "cross")));
editor.value = localStorage.getItem(KEPT) ?? "";
await (editor.value ? refresh() : startFrom());
