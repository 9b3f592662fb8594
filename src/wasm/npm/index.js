// The compiler for programs, in Node or a browser. It works on files in memory, and touches no disk.
import { IS_NODE, runProgram } from "./program.js";

/** @typedef {Record<string, Uint8Array | string>} Files Each under its path, with forward slashes. */
/**
 * @typedef {object} Diagnostic
 * @property {string} code
 * @property {"error" | "warning" | "note"} severity
 * @property {string} message
 * @property {string | null} [help]
 * @property {string | null} [file]
 * @property {number | null} [line]
 * @property {number | null} [column]
 */
/**
 * @typedef {object} CompileOptions
 * @property {Uint8Array | string} [rig] The bytes of a GLB, VRM, FBX or BVH file, or a name such as "builtin:horse".
 * @property {string} [rigName] The name of that file, whose ending says what it is. Default: "rig.glb".
 * @property {string} [name] The clip's name, unless the spec has one. Default: "clip".
 * @property {Files} [files] Whatever else the spec names, such as its sources.
 * @property {boolean} [strict] Fail on a warning.
 * @property {boolean} [noExec] Refuse a spec that is not plain data.
 * @property {boolean} [mesh] False leaves the rig's meshes out.
 * @property {boolean} [optimize]
 * @property {boolean} [compress]
 * @property {number} [tolerance] In millimetres.
 * @property {"three" | "godot" | "bevy" | "unity"} [target]
 * @property {string} [pyodideUrl] In a browser, the folder of Pyodide. Default: `pyodide/`, beside this package's.
 */

const FOLDER = "/project";

/** @type {{worker: any, started: Promise<unknown>} | undefined} */
let python;
/** @type {Promise<unknown>} */
let lastTurn = Promise.resolve();

/**
 * @param {any} worker
 * @returns {Promise<string>}
 */
const nextMessage = (worker) =>
    new Promise((resolve, reject) => {
        if (IS_NODE) worker.removeAllListeners("error").once("error", reject).once("message", resolve);
        else Object.assign(worker, { onmessage: (/** @type {MessageEvent} */ { data }) => resolve(data), onerror: reject });
    });

/** @param {string} [pyodideUrl] */
async function startPython(pyodideUrl = new URL("../pyodide/", import.meta.url).href) {
    const url = new URL("python_worker.js", import.meta.url);
    if (!IS_NODE) url.searchParams.set("pyodide", new URL(pyodideUrl.replace(/\/?$/, "/"), location.href).href);
    const worker = IS_NODE ? new (await import("node:worker_threads")).Worker(url, { execArgv: [] }) : new Worker(url, { type: "module" });
    return { worker, started: nextMessage(worker) };
}

/**
 * @param {string} request
 * @param {Files} files
 * @param {string} [pyodideUrl]
 */
async function askPython(request, files, pyodideUrl) {
    const { worker, started } = (python ??= await startPython(pyodideUrl));
    worker.ref?.();
    await started;
    worker.postMessage({ request, files, folder: FOLDER });
    /** @type {ReturnType<typeof setTimeout> | undefined} */
    let timer;
    const timeout = new Promise((resolve) => (timer = setTimeout(resolve, 1000 * JSON.parse(request).timeoutSeconds)));
    const answer = await Promise.race([nextMessage(worker), timeout]).finally(() => clearTimeout(timer));
    worker.unref?.();
    if (typeof answer === "string") return answer;
    worker.terminate();
    python = undefined;
    return JSON.stringify({ timed_out: true });
}

/**
 * @param {any} FS
 * @param {string} [folder]
 * @returns {[string, Uint8Array<ArrayBuffer>][]}
 */
const filesIn = (FS, folder = "") =>
    FS.readdir(`${FOLDER}/${folder}`)
        .filter((/** @type {string} */ name) => name !== "." && name !== "..")
        .map((/** @type {string} */ name) => folder + name)
        .flatMap((/** @type {string} */ path) =>
            FS.isDir(FS.stat(`${FOLDER}/${path}`).mode) ? filesIn(FS, `${path}/`) : [[path, FS.readFile(`${FOLDER}/${path}`)]],
        );

/**
 * Runs a command line in a folder that holds `files`.
 * @param {string[]} args
 * @param {Files} [files]
 * @param {{pyodideUrl?: string}} [options]
 * @returns {Promise<{status: number, stdout: string, stderr: string, files: Record<string, Uint8Array<ArrayBuffer>>}>} With all that the folder then holds.
 */
export async function run(args, files = {}, { pyodideUrl } = {}) {
    const prepare = (/** @type {{FS: any}} */ { FS }) => {
        FS.mkdirTree(FOLDER);
        FS.chdir(FOLDER);
        FS.writeFile("/proc/self/exe", "animspec");
        for (const [path, bytes] of Object.entries(files)) {
            FS.mkdirTree(`${FOLDER}/${path}`.replace(/\/[^/]*$/, ""));
            FS.writeFile(`${FOLDER}/${path}`, bytes);
        }
    };
    // The compiler cannot wait for Python here. So a run that meets a spec with code only notes it, and is repeated.
    /** @type {Map<string, string>} */
    const answers = new Map();
    for (;;) {
        /** @type {Set<string>} */
        const unanswered = new Set();
        const runPython = (/** @type {string} */ request) => answers.get(request) ?? (unanswered.add(request) && JSON.stringify({ timed_out: true }));
        /** @type {[number[], number[]]} */
        const [out, error] = [[], []];
        const streams = { stdout: (/** @type {number} */ byte) => out.push(byte), stderr: (/** @type {number} */ byte) => error.push(byte) };
        const { status, machine } = await runProgram(args, { processId: 1, hasProcess: () => false, runPython }, prepare, streams);
        if (unanswered.size === 0) {
            const [stdout, stderr] = [out, error].map((bytes) => new TextDecoder().decode(new Uint8Array(bytes)));
            return { status, stdout, stderr, files: Object.fromEntries(filesIn(machine.FS)) };
        }
        for (const request of unanswered) {
            const turn = lastTurn.then(() => askPython(request, files, pyodideUrl));
            lastTurn = turn.catch(() => {});
            answers.set(request, await turn);
        }
    }
}

/**
 * Compiles the text of a spec. A mistake in the spec or the rig is a diagnostic, and a wrong option is thrown.
 * @param {string} spec
 * @param {CompileOptions} [options]
 * @returns {Promise<{glb: Uint8Array<ArrayBuffer> | undefined, diagnostics: Diagnostic[]}>} With no `glb` if it failed.
 */
export async function compile(spec, options = {}) {
    const { rig, rigName = "rig.glb", name = "clip", tolerance, target } = options;
    const output = "animspec-output.glb";
    const files = { ...options.files, [`${name}.spec.py`]: spec, ...(typeof rig === "object" && { [rigName]: rig }) };
    const flags = { strict: options.strict, "no-exec": options.noExec, "no-mesh": options.mesh === false, optimize: options.optimize, compress: options.compress };
    const values = { rig: typeof rig === "object" ? `./${rigName}` : rig, tolerance, target };
    const args = [
        ...["compile", `./${name}.spec.py`, output, "--format", "json"],
        ...Object.entries(flags).flatMap(([flag, isOn]) => (isOn ? [`--${flag}`] : [])),
        ...Object.entries(values).flatMap(([option, value]) => (value === undefined ? [] : [`--${option}=${value}`])),
    ];
    const result = await run(args, files, options);
    if (result.status > 1) throw new TypeError(result.stderr.trim());
    return { glb: result.status === 0 ? result.files[output] : undefined, diagnostics: JSON.parse(result.stdout).diagnostics };
}
