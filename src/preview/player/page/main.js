import { bindControls } from "./controls.js";
import { element } from "./dom.js";
import { followServer } from "./live.js";
import { Player } from "./player.js";
import { decodeSubject } from "./subject.js";

const player = new Player();
bindControls(player);
const encoded = element("subject").textContent;
if (encoded) player.show(decodeSubject(encoded));
else followServer(player);
