// The voice and the signals. The voice says only what every screen shows, so it never tells a secret.

import { icon } from "./art.js";
import { h } from "./dom.js";
import { gameView } from "./games.js";
import { tr } from "./i18n.js";
import { newRule } from "./lessons.js";
import { get, post, toast } from "./live.js";
import { prefer, preference } from "./preferences.js";
import { canSpeak, say } from "./speech.js";

const TUNES = { turn: [659, 880], call: [392, 311], win: [523, 659, 784, 1047] }; // Notes in hertz.
const NOTE_S = 0.14;
const BUZZ_MS = { turn: [120], call: [80, 60, 80], win: [60, 40, 60, 40, 200] };
const MOST_NEWS = 3; // Lines of the log said at once, unless the last move has more. A page that slept has missed too many.

let audio = null;
let heard = null;
let choosing = null; // The request that last chose this device for the voice.

/** The page's AudioContext. Browsers keep it silent until the first tap. */
export function audioContext() {
  audio ??= new AudioContext();
  audio.resume();
  return audio;
}

document.addEventListener("click", audioContext);
// Safari lets a page speak only once it has spoken from within a tap.
document.addEventListener("click", () => preference("voice") && window.speechSynthesis?.speak(new SpeechSynthesisUtterance("")), { once: true });

export function voiceButton() {
  const isOn = preference("voice");
  const onclick = () => setVoice(!isOn);
  const props = { "aria-label": tr("Speak aloud on this device"), "aria-pressed": isOn, onclick };
  return canSpeak && h("button.bar-button", props, icon(isOn ? "sound" : "mute"));
}

function setVoice(isOn) {
  prefer("voice", isOn);
  say(isOn ? [tr("I will call the game."), heard?.status] : []);
  if (isOn) choosing = post("/api/voice").catch((error) => toast(error.message));
}

/** Fall silent when another device is chosen. The view may be older than this one's own choice, so ask again. */
async function yieldVoice(view, redraw) {
  if (!preference("voice") || !view.voice_elsewhere) return;
  const chosen = choosing;
  await chosen;
  const now = await get("/api/view?public").catch(() => view);
  if (!preference("voice") || !now.voice_elsewhere || chosen !== choosing) return;
  setVoice(false);
  toast(tr("Another device speaks now."));
  redraw();
}

/**
 * Tell what is new in this view: aloud on the chosen device, and by a signal when `isYours` turns true.
 * Returns the same news as text, for screen readers.
 */
export function announce(view, isYours, redraw) {
  const before = heard;
  yieldVoice(view, redraw);
  const call = view.call && [view.call.text, ...view.call.steps].join(" ");
  const status = view.game && !view.game.paused && (view.pieces ?? view.game.status).text;
  heard = { view, call, status, isYours, todo: (view.pieces?.steps ?? view.todo).join(" ") };
  if (!before) return "";
  signalChange(before, heard);
  const lines = news(before, heard);
  if (preference("voice") && (lines.length || (before.call && !call))) say([drumroll(before.view, view), ...lines, teach(before.view, view)]);
  return lines.join(" ");
}

/** Play goes on through a doubt, which may last all evening. */
function holdsUp(call) {
  return Boolean(call) && call.kind !== "doubt";
}

function news(before, now) {
  if (now.call && now.call !== before.call) return [now.call];
  const notice = now.view.notice?.serial !== before.view.notice?.serial && now.view.notice?.text;
  if (holdsUp(now.view.call)) return notice ? [notice] : [];
  const fresh = now.view.log.filter((line) => line.version > before.view.version);
  const log = fresh.filter((line, at) => at >= fresh.length - MOST_NEWS || line.version === fresh.at(-1).version).map((line) => line.text);
  const status = (now.status !== before.status || (before.call && !now.call)) && now.status;
  return [...new Set([...log, notice, now.todo !== before.todo && now.todo, status])].filter(Boolean);
}

/** Words that hold the news back for as long as the game's page does. */
function drumroll({ game: before }, { game }) {
  return game && before?.id === game.id && gameView(game.name)?.drumroll?.(before.table, game.table);
}

function teach(before, view) {
  const rule = newRule(view);
  return rule && rule.key !== before.game?.status.rule?.key && rule.text;
}

function signalChange(before, now) {
  const isCalled = holdsUp(now.view.call) && !holdsUp(before.view.call);
  const isWon = now.view.phase === "over" && before.view.phase === "playing";
  if (preference("voice") && (isCalled || isWon)) signal(isWon ? "win" : "call");
  else if (preference("signals") && now.isYours && !before.isYours) signal("turn");
}

function signal(name) {
  if (!audio) return;
  navigator.vibrate?.(BUZZ_MS[name]);
  TUNES[name].forEach((frequency, at) => {
    const start = audio.currentTime + at * NOTE_S;
    const tone = new OscillatorNode(audio, { frequency, type: "triangle" });
    const volume = new GainNode(audio);
    volume.gain.setValueAtTime(0.25, start);
    volume.gain.exponentialRampToValueAtTime(0.001, start + 2.5 * NOTE_S);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + 2.5 * NOTE_S);
  });
}
