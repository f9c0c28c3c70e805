// Describe the page with h(), and let render() patch what changed, so that focus and animations survive each view.

import { beforeChange, hold } from "./taps.js";

const SVG = "http://www.w3.org/2000/svg";
const LIVE_PROPERTIES = new Set(["value", "checked"]);
const described = new WeakMap();
const roots = new WeakMap();

/** A node such as h("button.primary", { onclick }, "Draw"). Strings among the children are always text. */
export function h(selector, ...rest) {
  const [tag, ...classes] = selector.split(".");
  const first = rest[0];
  const hasProps = first?.constructor === Object && !("tag" in first);
  const { key, ...props } = hasProps ? rest.shift() : {};
  const more = props.class ?? "";
  classes.push(...(typeof more === "string" ? [more] : Object.keys(more).filter((name) => more[name])));
  props.class = classes.join(" ").trim() || null;
  return { tag: tag || "div", key, props, children: flatten(rest) };
}

/** Make the element's children match the nodes. */
export function render(element, nodes) {
  beforeChange();
  patchChildren(element, flatten([nodes]));
}

/** Draw `describe()` into the element now and after each of its handlers. Returns the function that redraws. */
export function mount(element, describe) {
  const redraw = () => render(element, describe());
  roots.set(element, redraw);
  redraw();
  return redraw;
}

function flatten(children) {
  return children
    .flat(Infinity)
    .filter((child) => child != null && child !== "" && typeof child !== "boolean")
    .map((child) => (typeof child === "object" ? child : { tag: "#text", text: String(child) }));
}

function patchChildren(parent, nodes) {
  const spare = [...parent.childNodes];
  const elements = nodes.map((node) => {
    const index = spare.findIndex((child) => isSameKind(described.get(child), node));
    return index < 0 ? create(parent, node) : spare.splice(index, 1)[0];
  });
  for (const child of spare) child.remove();
  elements.forEach((element, index) => {
    if (parent.childNodes[index] !== element) parent.insertBefore(element, parent.childNodes[index] ?? null);
    patch(element, nodes[index]);
  });
}

function isSameKind(old, node) {
  const role = (each) => each.props?.class?.split(" ")[0];
  return old?.tag === node.tag && old.key === node.key && role(old) === role(node);
}

function create(parent, { tag }) {
  if (tag === "#text") return document.createTextNode("");
  const isDrawing = tag === "svg" || (parent.namespaceURI === SVG && parent.localName !== "foreignObject");
  return isDrawing ? document.createElementNS(SVG, tag) : document.createElement(tag);
}

function patch(element, node) {
  const old = described.get(element);
  described.set(element, node);
  if (node.tag === "#text") {
    if (element.data !== node.text) element.data = node.text;
    return;
  }
  patchChildren(element, node.children);
  for (const name of Object.keys({ ...old?.props, ...node.props })) {
    setProp(element, name, node.props[name], old?.props[name]);
  }
}

function setProp(element, name, value, old) {
  if (name.startsWith("on")) {
    element.addEventListener(name.slice(2), handle);
    if (name === "onclick") element.toggleAttribute("data-tap", Boolean(value));
  } else if (name === "style") {
    for (const property of Object.keys({ ...old, ...value })) element.style.setProperty(property, value?.[property] ?? "");
  } else if (LIVE_PROPERTIES.has(name) && name in element) {
    if (String(element[name]) !== String(value ?? "")) element[name] = value ?? "";
  } else if (value !== old) {
    const isFlag = typeof value === "boolean" && !name.startsWith("aria-");
    if (value == null || (isFlag && !value)) element.removeAttribute(name);
    else element.setAttribute(name, isFlag ? "" : value);
  }
}

async function handle(event) {
  const { currentTarget: target, type } = event;
  const { [`on${type}`]: handler, "data-repeat": repeats } = described.get(target).props;
  if (!handler) return;
  const redraw = event.composedPath().map((element) => roots.get(element)).find(Boolean);
  const result = handler(event);
  if (result instanceof Promise) {
    if (type === "click" && !repeats) hold(target, result);
    if (type === "submit") target.querySelectorAll("button:not([type=button])").forEach((button) => hold(button, result));
    await result;
  }
  redraw?.();
}
