// The device page: the doctor's findings here, the panel's test and the owner's forms in their own modules.

import { ownerForms, wifiNews } from "./device-owner.js";
import { panelTest } from "./device-panel.js";
import { h, mount } from "./dom.js";
import { tr } from "./i18n.js";
import { get } from "./live.js";

const STATUS_MS = 2000; // The PIN form appears while somebody is still holding the panel.
const CHECKS_TIMEOUT_MS = 30000;
const MARKS = { ok: ["✓", tr("check|Fine")], warning: ["!", tr("Warning")], failed: ["✕", tr("check|Failed")], skipped: ["–", tr("Not checked")] };
const TITLES = {
  camera: tr("Camera"), focus: tr("check|Focus"), mats: tr("Mats"), view: tr("Framing and light"), panel: tr("Panel"),
  versions: tr("check|Versions"), power: tr("heading|Power"), heat: tr("check|Heat"), disk: tr("check|Disk"), settings: tr("check|Settings"),
  network: tr("Network"), name: tr("check|Name"), wifi: tr("Wi-Fi"), service: tr("check|Service"),
};

const element = (id) => document.getElementById(id);
let status = null;
let findings = null;
let problem = "";

function finding({ check, status, detail, remedy }) {
  const [mark, meaning] = MARKS[status];
  return h(
    `li.device-finding.${status}`,
    h("span.device-mark", { role: "img", "aria-label": meaning }, mark),
    h("div", h("h3", TITLES[check] ?? check), h("p", detail), remedy && h("p.device-remedy", remedy)),
  );
}

function checks() {
  const having = (...statuses) => statuses.flatMap((each) => findings.filter(({ status }) => status === each));
  const list = (some) => some.length > 0 && h("ul.device-findings.plain", some.map(finding));
  const results = () => [
    !having("failed", "warning").length && h("p.device-good", tr("All is well.")),
    list(having("failed", "warning")),
    h("details.device-fold", h("summary", having("failed", "warning").length ? tr("The other checks") : tr("Each check")), list(having("ok", "skipped"))),
  ];
  const busy = !findings && !problem;
  return [
    h("h2", tr("Checks")),
    problem && h("p.problem", problem),
    findings && results(),
    h("button.button", { onclick: examine, disabled: busy }, busy ? tr("Checking…") : tr("Check again")),
  ];
}

async function examine() {
  [findings, problem] = [null, ""];
  drawChecks();
  try {
    findings = (await get("/api/device/checks", CHECKS_TIMEOUT_MS)).checks;
  } catch (error) {
    problem = error.message;
  }
  drawChecks();
}

async function refresh() {
  // Changing networks cuts this phone off for a while, and the page says so beforehand.
  status = await get("/api/device").catch(() => status);
  element("device-panel").hidden = !status?.panel;
  for (const draw of statusDrawers) draw();
}

async function keepFresh() {
  if (!document.hidden || !status) await refresh();
  setTimeout(keepFresh, STATUS_MS);
}

const drawChecks = mount(element("device-checks"), checks);
const statusDrawers = [
  mount(element("device-news"), () => status?.wifi?.failed && wifiNews(status.wifi)),
  mount(element("device-panel"), () => status?.panel && panelTest(status.panel, refresh)),
  mount(element("device-owner"), () => status && ownerForms(status, refresh)),
];
examine();
keepFresh();
