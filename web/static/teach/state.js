// What the teaching pages show, and their line to the umpire. Requests go out one at a time, in the order of the taps.

import { get, post, toast } from "../live.js";

const POLL_MS = 300;
export const root = document.getElementById("teach");
const key = root.dataset.draft;
const address = key ? `/api/teach/drafts/${key}` : "/api/teach";

/** `data` is the draft, or the shelf; `work` is under way; `news` is what came of the last piece of work. */
export const page = { key, data: null, work: null, news: null, redraw: () => {} };
let line = Promise.resolve();

export function pictureUrl(name) {
  return `${address}/${name}`;
}

/** Resolves to what `task` returns, or to undefined once its refusal has been shown. */
function inTurn(task, refuse = toast) {
  root.setAttribute("aria-busy", true);
  const mine = line.then(task).catch((error) => refuse(error.message)).then((result) => {
    if (line === mine) root.setAttribute("aria-busy", false);
    page.work = null;
    page.redraw();
    return result;
  });
  return (line = mine);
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

/** Change the draft. `change` may be a function of the draft, which is called when the taps before it are done. */
export function edit(change) {
  return inTurn(async () => {
    const draft = await post(address, typeof change === "function" ? change(page.data) : change);
    if (draft.id) page.data = draft;
    page.news = null;
    return true;
  });
}

export function order(request) {
  return inTurn(async () => {
    const { open } = await post(address, request);
    location.assign(`/teach/${open}`);
  });
}

export function remove(request, refuse) {
  return inTurn(async () => {
    await post("/api/teach/remove", request);
    page.news = null;
    if (key) return location.assign("/teach");
    return follow(false);
  }, refuse);
}

function heavy(begin) {
  return inTurn(async () => {
    page.news = null;
    page.work = { text: "One moment", share: 0 };
    page.redraw();
    await begin();
    return follow(true);
  }, report);
}

export function recut(part, id, corners) {
  return heavy(() => post(address, { do: "recut", part, id, corners }));
}

/** Have the umpire look at a photo, or without one through the table camera. */
export function look(purpose, file) {
  const query = new URLSearchParams({ draft: key, ...purpose });
  return heavy(() => (file ? upload(`/api/teach/photo?${query}`, file) : post(`/api/teach/camera?${query}`)));
}

export function importBox(file) {
  return heavy(() => upload("/api/teach/import", file));
}

/** Unlike fetch, this reports how much has been sent. */
function upload(url, file) {
  const most = Number(root.dataset.mostBytes);
  if (file.size > most) throw new Error(`That file is larger than ${most / 1e6} MB.`);
  return new Promise((resolve, reject) => {
    const request = Object.assign(new XMLHttpRequest(), { responseType: "json" });
    request.upload.onprogress = ({ loaded, total }) => {
      page.work = { text: "Sending the file", share: loaded / total };
      page.redraw();
    };
    request.onloadend = () =>
      request.status === 200 ? resolve() : reject(new Error(request.response?.error ?? "The file did not arrive. Is this phone on the table's Wi-Fi?"));
    request.open("POST", url);
    request.send(file);
  });
}
