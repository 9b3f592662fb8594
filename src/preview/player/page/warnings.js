// The list of every clip's warnings.
import { element } from "./dom.js";
import { holds } from "./timeline.js";

/** @import {Clip, Mark} from "./subject.js" */

export class WarningList {
    /** @type {{button: HTMLElement, clip: Clip, mark: Mark}[]} */
    #rows = [];

    /**
     * @param {Clip[]} clips
     * @param {(clip: number, frame: number) => void} jump
     */
    fill(clips, jump) {
        this.#rows = clips.flatMap((clip, index) =>
            [...clip.remarks, ...clip.warnings].map((mark) => {
                const button = document.createElement("button");
                button.textContent = `${mark.label}: ${mark.detail}`;
                button.addEventListener("click", () => jump(index, mark.first));
                return { button, clip, mark };
            }),
        );
        element("warnings").replaceChildren(...this.#rows.map(({ button }) => button));
    }

    /**
     * Lights those that apply now.
     * @param {Clip | undefined} shown
     * @param {number} frame
     */
    mark(shown, frame) {
        for (const { button, clip, mark } of this.#rows)
            button.ariaCurrent = String(clip === shown && (clip.remarks.includes(mark) || holds(mark, frame)));
    }
}
