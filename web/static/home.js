import { mountPlay } from "./play.js";

mountPlay(document.getElementById("play"));
