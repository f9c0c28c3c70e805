// What needs the owner's PIN: camera, Wi-Fi, join code, shutting down, support bundle. Inputs keep their own text.

import { h } from "./dom.js";
import { listed, tr } from "./i18n.js";
import { download, post, toast } from "./live.js";

let problem = {}; // Only the latest try's, so that no refusal outlasts a success.
let isShuttingDown = false;
let cameraSource = "auto"; // Empty for one on the network.

export function ownerForms(status, refresh) {
  const hasPin = status.owner.has_pin;
  return [
    status.camera && camera(status.camera, hasPin, refresh),
    network(status, refresh),
    owner(status, refresh),
    joinCode(hasPin),
    hasPin && status.wifi && power(),
    hasPin && support(),
  ];
}

export function wifiNews({ news, failed, on_hotspot }) {
  return h(failed ? "p.problem" : "p.device-good", news, failed && on_hotspot && [" ", tr("It is back on its own hotspot.")]);
}

function section(title, ...children) {
  return h("section.panel.stack", { key: title }, h("h2", title), children);
}

/** A form that hands its values to `act`, and shows a refusal beside its button. */
function form(name, fields, button, act) {
  async function onsubmit(event) {
    event.preventDefault();
    const element = event.currentTarget;
    try {
      problem = {};
      await act(Object.fromEntries(new FormData(element)));
      element.reset();
    } catch (error) {
      problem = { name, text: error.message };
      element.elements.pin.value = "";
    }
  }
  const refusal = problem.name === name && h("p.problem", { role: "alert" }, problem.text);
  return h("form.device-form.stack", { key: name, onsubmit }, fields, refusal, button);
}

function field(label, props) {
  const asTyped = { autocomplete: "off", autocapitalize: "none", autocorrect: "off", spellcheck: "false" };
  return h("label.field", { key: label }, label, h("input", { ...asTyped, ...props }));
}

function pinField(label = tr("Owner's PIN"), type = "password") {
  return field(label, { name: "pin", type, inputmode: "numeric", maxlength: 12, required: true });
}

function fold(summary, ...children) {
  return h("details.device-fold", h("summary", summary), h("div.stack", children));
}

function camera({ name, trouble, connected }, hasPin, refresh) {
  const options = [...connected, ["", tr("A phone on the network")]].map(([value, title]) => h("option", { key: value, value }, title));
  const list = h("select", { name: "source", value: cameraSource, onchange: ({ target }) => (cameraSource = target.value) }, options);
  const address = field(tr("The video's address"), { name: "address", inputmode: "url", placeholder: "http://192.168.1.20:8080/video", required: true });
  const choose = ({ source, address, pin }) => post("/api/device/camera", { source: source || address, pin }).then(refresh);
  const fields = [h("label.field", tr("Which camera"), list), !cameraSource && address, pinField()];
  return section(
    tr("Camera"),
    h("p.device-addresses", tr("In use: {camera}.", { camera: h("b", name) }), " ", h("a", { href: "/camera" }, tr("See its picture"))),
    h(trouble ? "p.problem" : "p.device-good", { role: "status" }, trouble ?? tr("It is sending pictures.")),
    hasPin
      ? fold(tr("Choose the camera"), form("camera", fields, h("button.button.primary", tr("camera|Use it")), choose))
      : h("p.muted", tr("To choose another, first choose a PIN below.")),
  );
}

function network({ addresses, wifi, owner }, refresh) {
  return section(
    tr("Network"),
    h("p.device-addresses", tr("Umpire is at {addresses}.", { addresses: h("b", listed(addresses, "or")) })),
    wifi?.on_hotspot && h("p", tr("It is on its own hotspot, {hotspot}, which holds about seven devices. If pages stall, turn off mobile data.", { hotspot: h("b", wifi.hotspot) })),
    wifi?.news && wifiNews(wifi),
    wifi?.joining && afterJoining(wifi, addresses),
    wifi && !owner.has_pin && h("p.muted", tr("To join a Wi-Fi network, first choose a PIN below.")),
    wifi && owner.has_pin && !wifi.joining && joinForm(wifi, refresh),
  );
}

function afterJoining(wifi, addresses) {
  return h(
    "ol",
    h("li", tr("Put this phone on that network too, and wait a minute.")),
    h("li", tr("Open {address}. Your router's page lists the numeric address.", { address: h("a", { href: addresses.at(-1) }, addresses.at(-1)) })),
    h("li", tr("If it did not work, Umpire returns to its old network or to {hotspot}, and this page says why.", { hotspot: h("b", wifi.hotspot) })),
  );
}

function joinForm(wifi, refresh) {
  const fields = [
    field(tr("Network name"), { name: "name", list: "device-nearby", required: true }),
    h("datalist", { id: "device-nearby" }, wifi.nearby.map((name) => h("option", { value: name }))),
    field(tr("Network password"), { name: "password" }),
    pinField(),
  ];
  const join = (values) => post("/api/device/wifi", values).then(refresh);
  return fold(tr("Join a Wi-Fi network"), form("wifi", fields, h("button.button.primary", tr("Wi-Fi|Join")), join));
}

function owner({ owner, panel, pin_command }, refresh) {
  if (owner.takes_new_pin) {
    const choose = (values) => post("/api/device/pin", values).then(() => toast(tr("The PIN is set."))).then(refresh);
    const fields = pinField(tr("New PIN, 4 to 12 digits"), "text");
    return section(tr("Owner's PIN"), form("pin", fields, h("button.button.primary", tr("Set the PIN")), choose));
  }
  const places = { command: h("b", pin_command), undo: h("b", tr("panel button|undo")), roll: h("b", tr("panel button|roll")) };
  const how = panel
    ? tr("To choose a new one, hold {undo}, add {roll} at once, and keep both down for ten seconds. A form appears here. Without those buttons, run {command}.", places)
    : tr("To choose a new one, run {command} on the computer that runs Umpire.", places);
  return section(tr("Owner's PIN"), h("p", owner.has_pin ? tr("A PIN is set.") : tr("There is no PIN yet."), " ", how));
}

function joinCode(hasPin) {
  const change = (values) => post("/api/join/new-code", values).then(() => location.reload());
  const effect = tr("All other phones keep their seats, but see no pictures until they get the new code. Print the panel's sheet again.");
  return section(
    tr("Join code"),
    h("p", tr("Whoever has the code {code} can see the camera.", { code: h("b.code", document.body.dataset.code) })),
    hasPin
      ? fold(tr("Change the code"), h("p", effect), form("code", pinField(), h("button.button.danger", tr("Change it now")), change))
      : h("p.muted", tr("To change it, first choose a PIN.")),
  );
}

function power() {
  const shutDown = (values) => post("/api/device/shutdown", values).then(() => (isShuttingDown = true));
  return section(
    tr("heading|Power"),
    isShuttingDown
      ? h("p.device-good", { role: "status" }, tr("Shutting down. Wait 20 seconds, then pull the plug. The game is saved."))
      : [
          h("p", tr("Shut down before pulling the plug: here, or by holding confirm and undo for five seconds.")),
          fold(tr("Shut down"), form("power", pinField(), h("button.button.danger", tr("Shut down now")), shutDown)),
        ],
  );
}

function support() {
  return section(
    tr("Support"),
    h("p", tr("The support bundle has the checks, settings, versions and latest errors, but no game, picture or password.")),
    fold(tr("Get the support bundle"), form("support", pinField(), h("button.button", tr("Download")), downloadBundle)),
  );
}

function downloadBundle(values) {
  return download("/api/device/bundle", values, "umpire-support.zip");
}
