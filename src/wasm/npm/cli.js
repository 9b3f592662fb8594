#!/usr/bin/env node
// The `animspec` command.
import fs from "node:fs";
import { fileURLToPath } from "node:url";
import { MessageChannel, Worker, receiveMessageOnPort } from "node:worker_threads";
import { diskFolders, mountFolders, portableArgument } from "./disks.js";
import { WASM_URL, runProgram } from "./program.js";

const START_SECONDS = 120;
const folders = diskFolders();

/** Pyodide on a thread of its own, which can be waited for without returning, and ended if a spec never does. */
class WaitingPython {
    #signal = new Int32Array(new SharedArrayBuffer(4));
    #channel = new MessageChannel();
    #worker = new Worker(new URL("python_worker.js", import.meta.url), {
        workerData: { port: this.#channel.port2, signal: this.#signal, folders },
        transferList: [this.#channel.port2],
    });
    #isStarted = false;

    /** @param {number} seconds */
    #receive(seconds) {
        Atomics.wait(this.#signal, 0, 0, 1000 * seconds);
        Atomics.store(this.#signal, 0, 0);
        return receiveMessageOnPort(this.#channel.port1)?.message;
    }

    /**
     * Nothing if it takes too long, after which this is of no more use.
     * @param {string} request
     * @returns {string | undefined}
     */
    run(request) {
        this.#worker.unref();
        if (!this.#isStarted) this.#receive(START_SECONDS);
        this.#isStarted = true;
        this.#channel.port1.postMessage({ request, folder: portableArgument(process.cwd()) });
        const answer = this.#receive(JSON.parse(request).timeoutSeconds);
        if (answer === undefined) this.#worker.terminate();
        return answer;
    }
}

/** @type {WaitingPython | undefined} */
let python;

/** @param {string} request */
function runPython(request) {
    const answer = (python ??= new WaitingPython()).run(request);
    if (answer === undefined) python = undefined;
    return answer ?? JSON.stringify({ timed_out: true });
}

/** @param {number} id */
function hasProcess(id) {
    try {
        return process.kill(id, 0);
    } catch (error) {
        return /** @type {NodeJS.ErrnoException} */ (error).code !== "ESRCH";
    }
}

/** @param {NodeJS.WriteStream} stream */
function byLines(stream) {
    /** @type {number[]} */
    const bytes = [];
    return (/** @type {number} */ byte) => {
        if (bytes.push(byte) && byte === 10) stream.write(Buffer.from(bytes.splice(0)));
    };
}

/** @param {import("./program.js").Machine} machine */
function prepare({ FS, NODEFS, ENV }) {
    Object.assign(ENV, process.env);
    mountFolders(FS, NODEFS, folders);
    FS.chdir(portableArgument(process.cwd()));
    // A build's cache is only for the compiler that wrote it.
    FS.symlink(portableArgument(fs.realpathSync(fileURLToPath(WASM_URL))), "/proc/self/exe");
}

if (process.platform === "win32" && /^\\\\(?!\?\\[a-z]:)/i.test(process.cwd())) {
    console.error("animspec: it cannot work in a network folder. Give that a drive letter, as `pushd` does.");
    process.exit(1);
}
const args = process.argv.slice(2).map((word) => portableArgument(word));
const streams = { stdout: byLines(process.stdout), stderr: byLines(process.stderr) };
process.exitCode = (await runProgram(args, { processId: process.pid, hasProcess, runPython }, prepare, streams)).status;
