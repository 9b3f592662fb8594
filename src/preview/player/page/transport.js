/** The playhead, in frames. */
export class Transport {
    /** @type {"stopped" | "playing" | "paused"} */
    state = "stopped";
    frame = 0;
    lastFrame = 0;
    fps = 30;
    speed = 1;
    loop = false;

    /** What `toggle` would do. */
    get action() {
        return { stopped: "Play", playing: "Pause", paused: "Resume" }[this.state];
    }

    toggle() {
        if (this.state === "playing") {
            this.seek(this.frame);
            return;
        }
        if (this.state === "stopped" || this.frame >= this.lastFrame) this.frame = 0;
        this.state = "playing";
    }

    stop() {
        this.state = "stopped";
        this.frame = 0;
    }

    /**
     * Pauses on the nearest whole frame.
     * @param {number} frame
     */
    seek(frame) {
        this.state = "paused";
        this.frame = Math.min(Math.max(Math.round(frame), 0), this.lastFrame);
    }

    /** @param {number} frames */
    step(frames) {
        const frame = Math.round(this.frame) + frames;
        const count = this.lastFrame + 1;
        this.seek(this.loop ? ((frame % count) + count) % count : frame);
    }

    /** @param {number} seconds */
    advance(seconds) {
        if (this.state !== "playing") return;
        this.frame += seconds * this.fps * this.speed;
        if (this.frame < this.lastFrame) return;
        if (this.loop && this.lastFrame > 0) {
            this.frame %= this.lastFrame;
        } else {
            this.frame = this.lastFrame;
            this.state = "stopped";
        }
    }
}
