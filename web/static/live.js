// The page's one line to the table: views come in by a stream or else by polling, and commands go out.

import { h, render } from "./dom.js";
import { tr } from "./i18n.js";

const SILENCE_MS = 9000; // The server sends a heartbeat every 4 s.
const POLL_MS = 1000;
const POLLS_BETWEEN_STREAMS = 15; // While all streams are taken, ask for one only now and then.
const POLL_TIMEOUT_MS = 3000;
const COMMAND_TIMEOUT_MS = 10000;
const TOAST_MS = 5000;
const CUT_OFF = tr("The table did not answer. Is this phone on its Wi-Fi?");
const JSON_BODY = { "Content-Type": "application/json" };

const watchers = [];
let query = "";
let latest = null;
let stream = null;
let timer = null;
let attempt = 0; // Rises whenever the line is dropped, so that a late reply to an old poll is ignored.
let toastTimer = null;
let noticed = null;

/** Call `watcher` with every view from now on. A shared screen asks for the public one, which holds no secret. */
export function watch(watcher, { publicOnly = false } = {}) {
  watchers.push(watcher);
  if (latest) watcher(latest);
  if (watchers.length > 1) return;
  query = publicOnly ? "?public&page" : "?page";
  // A phone's stream dies silently in its sleep, and a hidden page must not use up the browser's six connections.
  document.addEventListener("visibilitychange", listen);
  addEventListener("pageshow", (event) => event.persisted && listen());
  addEventListener("online", listen);
  addEventListener("offline", () => poll(0));
  addEventListener("pagehide", hangUp);
  listen();
}

/** For what outlives the view that it was opened in, such as a sheet. */
export function currentView() {
  return latest;
}

function hangUp() {
  attempt += 1;
  clearTimeout(timer);
  stream?.close();
  stream = null;
}

function listen() {
  hangUp();
  if (document.hidden && latest) return;
  let wasHeard = false;
  const expectMore = (within) => {
    clearTimeout(timer);
    timer = setTimeout(poll, within, 0);
  };
  stream = new EventSource(`/api/events${query}`);
  stream.onmessage = (event) => {
    wasHeard = true;
    expectMore(SILENCE_MS);
    show(JSON.parse(event.data));
  };
  stream.addEventListener("beat", () => expectMore(SILENCE_MS));
  stream.addEventListener("again", listen);
  stream.onerror = () => poll(wasHeard ? 0 : POLLS_BETWEEN_STREAMS);
  expectMore(POLL_TIMEOUT_MS);
}

async function poll(pollsLeft) {
  hangUp();
  const mine = attempt;
  const view = await get(`/api/view${query}`, POLL_TIMEOUT_MS).catch(() => null);
  if (mine !== attempt) return;
  if (view) {
    timer = setTimeout(pollsLeft ? poll : listen, POLL_MS, pollsLeft - 1);
    show(view);
  } else {
    timer = setTimeout(poll, POLL_MS, 0);
    markCutOff(true);
  }
}

function show(view) {
  markCutOff(false);
  latest = view;
  addPaints(view.paints);
  document.body.classList.toggle("no-camera", !view.equipment.camera);
  render(document.getElementById("asking"), view.asking.map(joinRequest));
  for (const watcher of watchers) watcher(view);
}

function joinRequest({ id, name }) {
  const answer = (number) => post("/api/join/answer", { id, number }).catch((error) => toast(error.message));
  const onsubmit = (event) => {
    event.preventDefault();
    answer(Number(event.currentTarget.elements.number.value));
  };
  const number = h("input", { name: "number", "aria-label": tr("phone|Its number"), inputmode: "numeric", pattern: "[0-9]{2}", size: 2, maxlength: 2, required: true, autocomplete: "off" });
  const who = { name: h("b", h("bdi", name)) };
  const asks = latest.equipment.camera ? tr("{name} asks to come in and see the camera.", who) : tr("{name} asks to come in.", who);
  return h(
    "form.panel.stack",
    { key: id, onsubmit },
    h("p", asks, " ", tr("If that phone is here, type the number that it shows.")),
    h("div.row", number, h("button.button.small.primary", tr("phone|Let it in")), h("button.button.small", { type: "button", onclick: () => answer(null) }, tr("No"))),
  );
}

/** Lets a taught color be drawn like any other, as var(--NAME). */
function addPaints(paints = {}) {
  const root = document.documentElement;
  for (const [name, paint] of Object.entries(paints)) {
    if (!getComputedStyle(root).getPropertyValue(`--${name}`)) root.style.setProperty(`--${name}`, paint);
  }
}

function markCutOff(isCutOff) {
  document.getElementById("cut-off").hidden = !isCutOff;
  document.body.classList.toggle("cut-off", isCutOff);
}

/** The reply's JSON, or with `type` "blob" its file. Unlike fetch, XMLHttpRequest tells how much it has sent. */
function call(url, { body = null, headers = {}, timeout = 0, onProgress, type = "json" }) {
  return new Promise((resolve, reject) => {
    const request = new XMLHttpRequest();
    request.open(body === null ? "GET" : "POST", url);
    Object.assign(request, { timeout, responseType: "blob" });
    for (const header of Object.entries({ Accept: "application/json", ...headers })) request.setRequestHeader(...header);
    if (onProgress) request.upload.onprogress = ({ loaded, total }) => onProgress(loaded / total);
    request.onloadend = () => readReply(request, type).then(resolve, reject);
    request.send(body);
  });
}

async function readReply({ status, response }, type) {
  if (!status) throw new Error(CUT_OFF);
  if (status === 401) location.reload();
  if (status < 400 && type === "blob") return response;
  const reply = status === 204 ? {} : await new Response(response).json().catch(() => null);
  if (status >= 400 || !reply) throw new Error(reply?.error ?? tr("The umpire could not take that (error {status}).", { status }));
  return reply;
}

/** The JSON at `url`. Throws an Error whose message is for the player. */
export function get(url, timeout = COMMAND_TIMEOUT_MS) {
  return call(url, { timeout });
}

/** Post JSON and return the reply. Throws an Error whose message is for the player. */
export function post(url, body = {}, timeout = COMMAND_TIMEOUT_MS) {
  return call(url, { headers: JSON_BODY, body: JSON.stringify(body), timeout });
}

/** Post JSON, or with a null `body` get, and save the reply as a file of this name. Throws an Error whose message is for the player. */
export async function download(url, body, name) {
  const file = await call(url, { headers: JSON_BODY, body: body && JSON.stringify(body), type: "blob" });
  Object.assign(document.createElement("a"), { href: URL.createObjectURL(file), download: name }).click();
}

/**
 * Post a file as the request's body and return the reply. Throws an Error whose message is for the player.
 * It first announces the size, so that a refusal comes before the file is sent. `onProgress` gets the share sent.
 */
export async function upload(url, file, { pin, onProgress } = {}) {
  const headers = pin === undefined ? {} : { "Umpire-Pin": encodeURIComponent(pin) };
  await call(url, { headers: { ...headers, "Upload-Length": file.size }, body: "", timeout: COMMAND_TIMEOUT_MS });
  return call(url, { headers, body: file, onProgress });
}

/** Send a command. Resolves to whether it was accepted, and shows the reason if it was not. */
export async function send(command) {
  let reply;
  try {
    reply = await post(`/api/command${query}`, command);
  } catch (error) {
    toast(error.message);
    return false;
  }
  if (latest && reply.view.tick > latest.tick) show(reply.view);
  return true;
}

export function toast(text) {
  const element = document.getElementById("toast");
  element.textContent = text;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (element.textContent = ""), TOAST_MS);
}

/** Show the view's notice, such as why a press did nothing, once. */
export function showNotice({ notice }) {
  if (notice && notice.serial !== noticed) toast(notice.text);
  noticed = notice?.serial;
}
