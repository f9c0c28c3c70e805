// Keeps a screen on. Plain http has no wake lock, but browsers also stay awake for a large video with a sound track.

import { tr } from "./i18n.js";
import { toast } from "./live.js";
import { audioContext } from "./sound.js";

const FRAME_MS = 1000;
let video = null;
let lock = null;
let isWanted = false;

document.addEventListener("visibilitychange", () => isWanted && keepOn());

/** Call it from a tap, without which no browser plays sound. The video is blank and its sound is silence. */
export async function stayAwake() {
  try {
    video ??= blankVideo();
    await keepOn();
    isWanted = true;
  } catch {
    toast(tr("This browser cannot stay awake. Turn off the screen's sleep in its settings."));
  }
}

export function isAwake() {
  return isWanted;
}

export function letSleep() {
  isWanted = false;
  video?.pause();
  lock?.then((held) => held.release(), () => null);
}

async function keepOn() {
  if (document.hidden) return;
  lock = navigator.wakeLock?.request("screen");
  await Promise.any([video.play(), lock].filter(Boolean));
}

function blankVideo() {
  const canvas = Object.assign(document.createElement("canvas"), { width: 64, height: 36 });
  const paint = () => {
    const pen = canvas.getContext("2d");
    pen.fillStyle = getComputedStyle(document.body).backgroundColor;
    pen.fillRect(0, 0, canvas.width, canvas.height);
  };
  paint();
  setInterval(paint, FRAME_MS);
  const silence = audioContext().createMediaStreamDestination();
  const source = new ConstantSourceNode(silence.context, { offset: 0 });
  source.connect(silence);
  source.start();
  const srcObject = new MediaStream([...canvas.captureStream().getTracks(), ...silence.stream.getTracks()]);
  const element = Object.assign(document.createElement("video"), { srcObject, playsInline: true, className: "awake", ariaHidden: "true" });
  document.body.append(element);
  return element;
}
