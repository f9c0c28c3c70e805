// "Will it see my pieces?": a photo, the pieces that Umpire names in it, the user's corrections and the verdict.

import { colorName } from "./colors.js";
import { h, mount } from "./dom.js";
import { tr } from "./i18n.js";
import { download, post, toast, upload } from "./live.js";

const KINDS = { pyramid: tr("Pyramids"), zoob: "ZOOB" };
const page = { kind: "pyramid", file: null, isBusy: false, problem: "", read: null, verdict: null };
const redraw = mount(document.getElementById("check"), () => [photoStep(), page.read && correctionStep(page.read), page.verdict && verdictStep(page.verdict)]);

const nameOf = (color) => (color === "other" ? tr("color|other") : colorName(color));

function photoStep() {
  const kind = ([name, title]) => h("button.button", { key: name, "aria-pressed": name === page.kind, disabled: page.isBusy, onclick: () => read(page.file, name) }, title);
  const onchange = ({ target }) => {
    const [file] = target.files;
    target.value = ""; // So that the same file can be chosen again.
    return file && read(file, page.kind);
  };
  return h(
    "section.panel.stack",
    { key: "photo" },
    h("h2", tr("2. Take a photo")),
    h("div.row.check-papers", { role: "group", "aria-label": tr("What lies on the mat") }, Object.entries(KINDS).map(kind)),
    h("p", tr("Put a dozen pieces on the mat, a little apart, where you will play and in the light that you will have. Hold the phone about a meter above it, with no flash.")),
    h("label.button.check-file", { class: { primary: !page.read } }, page.read ? tr("Try another photo") : tr("Take or choose a photo"), h("input", { type: "file", accept: "image/*", disabled: page.isBusy, onchange })),
    h("p", { role: "status", hidden: !page.isBusy }, page.isBusy && tr("Looking at it…")),
    page.problem && h("p.problem", { role: "alert" }, page.problem),
  );
}

async function read(file, kind) {
  Object.assign(page, { file, kind, isBusy: Boolean(file), problem: "", read: null, verdict: null });
  if (!file) return;
  redraw();
  try {
    page.read = await upload(`/api/check/photo?pieces=${kind}`, file);
  } catch (error) {
    page.problem = error.message;
  }
  page.isBusy = false;
  reveal("check-names");
}

function reveal(id) {
  redraw();
  document.getElementById(id)?.focus();
  document.getElementById(id)?.scrollIntoView();
}

function correctionStep({ mats }) {
  return h(
    "section.panel.stack",
    { key: "names" },
    h("h2", { id: "check-names", tabindex: -1 }, tr("3. Correct what is wrong")),
    h("p", tr("Change any name that is wrong. If a piece has no name, tap it in the picture.")),
    mats.map((mat) => [mats.length > 1 && h("h3", tr("On {mat}", { mat: mat.title })), namedMat(mat)]),
    h("button.button.primary", { onclick: judge }, tr("That is what lies there")),
  );
}

function namedMat(mat) {
  const { pieces, colors, size: [width, height] } = page.read;
  const own = pieces.filter((piece) => piece.mat === mat.name);
  const add = (place) => {
    pieces.push({ mat: mat.name, color: colors[0], seen: "", ...place });
    page.verdict = null;
    redraw();
    document.getElementById(`piece-${mat.name}-${own.length}`).focus();
  };
  const onclick = ({ currentTarget, clientX, clientY }) => {
    const box = currentTarget.getBoundingClientRect();
    add({ x: Math.round((width * (clientX - box.left)) / box.width), y: Math.round((height * (clientY - box.top)) / box.height) });
  };
  const marked = (piece) => ({ corrected: piece.color !== piece.seen });
  const label = (piece, at) =>
    piece.color && piece.x != null && h("li", { key: at, class: marked(piece), style: { left: `${(100 * piece.x) / width}%`, top: `${(100 * piece.y) / height}%` } }, h("b", `${at + 1} ${nameOf(piece.color)}`));
  const options = [...colors.map((color) => h("option", { value: color }, nameOf(color))), h("option", { value: "" }, tr("no piece"))];
  const choice = (piece, at) => {
    const onchange = ({ target }) => {
      piece.color = target.value;
      page.verdict = null;
    };
    return h("label", { key: at, class: marked(piece) }, h("span", at + 1), h("select", { id: `piece-${mat.name}-${at}`, "aria-label": tr("Piece {number} on {mat}", { number: at + 1, mat: mat.title }), value: piece.color, onchange }, options));
  };
  return [
    h("div.check-mat", { onclick }, h("img", { src: mat.picture, alt: tr("The photo of {mat}, straightened", { mat: mat.title }) }), h("ul.plain", { "aria-hidden": true }, own.map(label))),
    own.length ? h("div.check-pieces", own.map(choice)) : h("p", tr("Umpire sees no pieces on it.")),
    h("button.button.small", { onclick: () => add({}) }, tr("Add a piece that it missed")),
  ];
}

const correction = () => ({ photo: page.read.photo, pieces: page.read.pieces });

async function judge() {
  page.verdict = await post("/api/check/verdict", correction()).catch((error) => toast(error.message));
  reveal("check-verdict");
}

function verdictStep({ right, sure, headline, counted, advice }) {
  const save = () => download("/api/check/report", correction(), "umpire-my-pieces.zip").catch((error) => toast(error.message));
  return h(
    "section.panel.stack",
    { key: "verdict" },
    h("h2", { id: "check-verdict", tabindex: -1 }, tr("4. The verdict")),
    h("p.check-headline", { class: { good: right && sure, bad: !right && sure } }, headline),
    h("p", counted),
    advice.length > 0 && h("ul.check-advice", advice.map((line) => h("li", line))),
    right && sure && h("p", tr("One photo is a small sample, so try your other colors too. This phone can then be the table's camera: see {link}.", { link: h("a", { href: "/device" }, tr("Device")) })),
    h("button.button", { onclick: save }, tr("Save it for a bug report")),
    h("p.muted", tr("That is the whole photo, without its place and time, and your list of pieces.")),
  );
}
