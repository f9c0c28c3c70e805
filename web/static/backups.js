// The backup page: downloading and restoring with their progress, and deleting a game.

import { h, mount } from "./dom.js";
import { locale, tr } from "./i18n.js";
import { get, post, upload } from "./live.js";
import { askFirst } from "./sheet.js";

const POLL_MS = 400;
const pause = () => new Promise((resolve) => setTimeout(resolve, POLL_MS));
const askProgress = () => get("/api/backup/progress").catch(() => ({}));
const news = {};
const redraw = {};

function describe({ doing, share, problem, done, report } = {}) {
  if (problem) return h("p.problem", problem);
  // Translators: {doing} is a stage of the work, such as "Sending the file".
  if (doing) return h("label.field", tr("{doing}: {percent} %", { doing, percent: Math.floor(share * 100) }), h("progress", { value: share }));
  if (report) return h("div", h("p", h("b", tr("Restored."))), h("ul", report.map((line) => h("li", line))));
  return done && h("p", h("b", done));
}

function show(name, what) {
  news[name] = what;
  redraw[name]();
}

/** Run `work` with the form's button off, and show what it gives or throws. */
async function attempt(name, work) {
  const form = document.getElementById(name);
  const button = form.querySelector("button");
  button.disabled = true;
  show(name, {});
  show(name, await work().catch((error) => ({ problem: error.message })));
  button.disabled = false;
  form.querySelector(".backup-news").scrollIntoView({ block: "nearest" });
}

/** Show the umpire's progress for as long as it works or `isWaiting()`. Resolves to its last word. */
async function follow(name, isWaiting = () => false) {
  for (;;) {
    await pause();
    const progress = await askProgress();
    if (progress.doing) show(name, progress);
    else if (!isWaiting()) return progress;
  }
}

function showDates() {
  for (const time of document.querySelectorAll("time")) {
    time.textContent = new Date(time.dateTime).toLocaleString(locale, { dateStyle: "medium", timeStyle: "short" });
  }
}

async function reloadGames() {
  const page = new DOMParser().parseFromString(await (await fetch(location.href)).text(), "text/html");
  document.getElementById("games").replaceWith(page.getElementById("games"));
  showDates();
}

async function download(form, { pin }) {
  await post("/api/backup/ready", { pin });
  form.submit();
  form.reset();
  await follow("download");
  return { done: tr("The backup is on its way to this device’s downloads.") };
}

async function restore(form, { pin, file }) {
  let isWaiting = true;
  const onProgress = (share) => show("restore", { doing: tr("Sending the file"), share, isSending: true });
  const following = follow("restore", () => isWaiting);
  const reply = await upload("/api/backup/restore", file, { pin, onProgress }).catch((error) => ({ problem: error.message }));
  const hadBegun = news.restore.doing && !news.restore.isSending;
  isWaiting = false;
  // A phone that has slept loses the reply, but the umpire still knows how it ended.
  const last = await following;
  const outcome = hadBegun && (last.report || last.problem) ? last : reply;
  if (outcome.report) {
    form.reset();
    await reloadGames();
  }
  return outcome;
}

async function remove({ pin, game }) {
  await post("/api/backup/delete", { pin, game: Number(game) });
  await reloadGames();
  return { done: tr("The game is deleted.") };
}

const actions = {
  download: (form, values) => attempt("download", () => download(form, values)),
  restore: (form, values) => attempt("restore", () => restore(form, values)),
  delete: (form, values) =>
    askFirst({
      title: tr("Delete this game?"),
      text: [form.querySelector(":checked + span").innerText, ". ", tr("Its moves and pictures go too, and only a backup brings it back.")],
      yes: tr("Delete it for good"),
      no: tr("game|Keep it"),
      then: () => attempt("delete", () => remove(values)),
    }),
};

for (const [name, act] of Object.entries(actions)) {
  const form = document.getElementById(name);
  redraw[name] = mount(form.querySelector(".backup-news"), () => describe(news[name]));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    act(form, Object.fromEntries(new FormData(form)));
  });
}
showDates();
askProgress().then(({ doing }) => doing && attempt("restore", () => follow("restore")));
