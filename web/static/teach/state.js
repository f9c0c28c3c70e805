// What the teaching pages show, and their requests to the umpire. Requests go out one at a time, in the order of the taps.

import { tr } from "../i18n.js";
import { get, post, upload } from "../live.js";

const POLL_MS = 300;
const REFRESH_MS = 2000;
const REWIND_MS = 500;
export const root = document.getElementById("teach");
const key = root.dataset.draft;
const address = key ? `/api/teach/drafts/${key}` : "/api/teach";

/** `data` is the draft, or the overview; `work` is under way; `news` is what came of the last piece of work. */
export const page = { key, data: null, work: null, news: null, redraw: () => {} };
let queue = Promise.resolve();

/** Where in the draft we are: a step's name, and perhaps the id of a part that is open in it. */
export function place() {
  return location.hash.slice(1).split("/");
}

/** Go to a place, so that Back returns to this one. Each history entry knows how many of the draft's lie before it. */
export function goTo(step, part) {
  const hash = part ? `#${step}/${part}` : `#${step}`;
  const depth = history.state?.depth ?? 0;
  if (hash === location.hash || (part && place()[1])) history.replaceState({ depth }, "", hash);
  else history.pushState({ depth: depth + 1 }, "", hash);
  page.news = null;
  page.redraw();
  scrollTo(0, 0);
}

/** Leave a draft that is gone for the overview, and take its steps out of Back's way. Never resolves. */
async function leave() {
  if (history.state?.depth) {
    await new Promise((resolve) => {
      addEventListener("popstate", resolve);
      setTimeout(resolve, REWIND_MS); // A browser forgets its oldest entries, and then stays where it is.
      history.go(-history.state.depth);
    });
  }
  location.replace("/teach");
  await new Promise(() => {});
}

/** Save the draft as a box with "finish", or drop a blank one with "discard". */
export function closeDraft(how) {
  return inTurn(() => post(address, { do: how }).then(leave));
}

export function pictureUrl(name) {
  return `${address}/${name}`;
}

/** Resolves to what `task` returns, or to undefined once its refusal has been shown. */
function inTurn(task, refuse = report) {
  root.setAttribute("aria-busy", true);
  const mine = queue.then(task).catch((error) => refuse(error.message)).then((result) => {
    if (queue === mine) root.setAttribute("aria-busy", false);
    page.work = null;
    page.redraw();
    return result;
  });
  return (queue = mine);
}

function report(text) {
  page.news = { text, failed: true };
}

/** Load the data, and stay with any work on it until that ends. Resolves to whether it went well. */
async function follow(isOurs) {
  for (;;) {
    page.data = await get(address);
    const { work } = page.data;
    isOurs ||= work.running && work.draft === key;
    if (!isOurs) return true;
    if (!work.running) {
      page.news = work.text ? work : null;
      return !work.failed;
    }
    page.work = work;
    page.redraw();
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
  }
}

export function load() {
  return inTurn(() => follow(false), report);
}

/** Show what other phones do. A reply that one of our own taps has overtaken is dropped. */
export async function keepFresh() {
  const before = queue;
  await before;
  const data = document.hidden ? null : await get(address).catch(() => null);
  if (data && queue === before) {
    page.data = data;
    page.redraw();
  }
  setTimeout(keepFresh, REFRESH_MS);
}

/** Resolves when all taps so far are answered. */
export function settled() {
  return inTurn(() => {});
}

/** Change the draft. `change` may be a function of the draft, which is called when the taps before it are done. */
export function edit(change, refuse) {
  return inTurn(async () => {
    const draft = await post(address, typeof change === "function" ? change(page.data) : change);
    if (draft.id) page.data = draft;
    page.news = null;
    return true;
  }, refuse);
}

export function openDraft(request) {
  return inTurn(async () => {
    const { open } = await post(address, request);
    location.assign(`/teach/${open}`);
  });
}

export function bringBack(box, { digest, name }) {
  return inTurn(async () => {
    await post("/api/teach/bring-back", { box, version: digest });
    page.news = { text: tr("{box} is back.", { box: name }) };
    return follow(false);
  }, report);
}

export function remove(request, refuse) {
  return inTurn(async () => {
    await post("/api/teach/remove", request);
    page.news = null;
    if (key) return leave();
    return follow(false);
  }, refuse);
}

function heavy(begin) {
  return inTurn(async () => {
    page.news = null;
    page.work = { text: tr("One moment"), share: 0 };
    page.redraw();
    return follow((await begin()) !== null);
  }, report);
}

/** `corners` is called when the taps before it are done, and gives null if there is nothing left to send. */
export function recrop(part, id, corners) {
  return heavy(() => {
    const now = corners();
    return now && post(address, { do: "recut", part, id, corners: now });
  });
}

/** Have the umpire look at a photo, or without one through the table camera. */
export function readPhoto(purpose, file) {
  const query = new URLSearchParams({ draft: key, ...purpose });
  return heavy(() => (file ? sendFile(`/api/teach/photo?${query}`, file) : post(`/api/teach/camera?${query}`)));
}

export function importBox(file) {
  return heavy(() => sendFile("/api/teach/import", file));
}

function sendFile(url, file) {
  const onProgress = (share) => {
    page.work = { text: tr("Sending the file"), share };
    page.redraw();
  };
  return upload(url, file, { onProgress });
}
