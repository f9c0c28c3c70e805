// The page's one line to the table: views come in by a stream or else by polling, and commands go out.

const SILENCE_MS = 9000; // The server sends a heartbeat every 4 s.
const POLL_MS = 1000;
const POLLS_BETWEEN_STREAMS = 15; // While all streams are taken, ask for one only now and then.
const POLL_TIMEOUT_MS = 3000;
const COMMAND_TIMEOUT_MS = 10000;
const UPLOAD_TIMEOUT_MS = 120000;
const TOAST_MS = 5000;
const CUT_OFF = "The table did not answer. Is this phone on its Wi-Fi?";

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
  query = publicOnly ? "?public" : "";
  // A phone's stream dies silently in its sleep, and a hidden page must not use up the browser's six connections.
  document.addEventListener("visibilitychange", listen);
  addEventListener("pageshow", (event) => event.persisted && listen());
  addEventListener("online", listen);
  addEventListener("offline", () => poll(0));
  addEventListener("pagehide", hangUp);
  listen();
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
  for (const watcher of watchers) watcher(view);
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

async function call(url, options, timeout) {
  const stop = new AbortController();
  const stopTimer = setTimeout(() => stop.abort(), timeout);
  let response, reply;
  try {
    response = await fetch(url, { ...options, signal: stop.signal });
    reply = response.status === 204 ? {} : await response.json();
  } catch (cause) {
    throw new Error(CUT_OFF, { cause });
  } finally {
    clearTimeout(stopTimer);
  }
  if (response.status === 401) location.reload();
  if (!response.ok) throw new Error(reply.error);
  return reply;
}

/** The JSON at `url`. Throws an Error whose message is for the player. */
export function get(url, timeout = COMMAND_TIMEOUT_MS) {
  return call(url, { headers: { Accept: "application/json" } }, timeout);
}

/** Post JSON and return the reply. Throws an Error whose message is for the player. */
export function post(url, body = {}, timeout = COMMAND_TIMEOUT_MS) {
  const headers = { "Content-Type": "application/json" };
  return call(url, { method: "POST", headers, body: JSON.stringify(body) }, timeout);
}

/** Post a file as the request's body and return the reply. Throws an Error whose message is for the player. */
export function upload(url, file) {
  return call(url, { method: "POST", body: file }, UPLOAD_TIMEOUT_MS);
}

/** Send a command. Resolves to whether it was accepted, and shows the reason if it was not. */
export async function send(command) {
  let reply;
  try {
    reply = await post("/api/command", command);
  } catch (error) {
    toast(error.message);
    return false;
  }
  if (!query && latest && reply.view.tick > latest.tick) show(reply.view);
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
