import { bindControls } from "./controls.js";
import { element } from "./dom.js";
import { followServer } from "./live.js";
import { Player } from "./player.js";
import { decodeSubject } from "./subject.js";

const player = new Player();
bindControls(player);
const encoded = element("subject").textContent;
if (encoded === "parent") {
    // A page that holds this one in a frame sends it each subject.
    let shown = Promise.resolve();
    addEventListener("message", ({ source, data }) => {
        if (source === parent) shown = shown.then(() => player.show(decodeSubject(data)));
    });
} else if (encoded) {
    player.show(decodeSubject(encoded));
} else {
    followServer(player);
}
