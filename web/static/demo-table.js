// The virtual table from above. One CSS pixel of `.demo-world` is one millimeter; the world is scaled to fit.

import { h, render } from "./dom.js";

const DRAG_FROM_PX = 6;
const HOLD_EVERY_MS = 150;
const WIDE = 1.2;
const FINGER_PX = 22; // A touch this close to a piece still means that piece.

const mm = (value) => `${value}px`;
export const pictureUrl = (name) => `/api/demo/pictures/${name}`;

/** Draws snapshots into `element`. `act(deed, body)` tells the server, and `changed()` is called on a new selection. */
export function tableView(element, act, changed) {
  let table = null;
  let names = {};
  let area = null;
  let isWide = null;
  let scale = 1;
  let press = null; // The pointer that is down, and the thing under it.
  let carried = null; // Shown at the pointer until the server has it too.
  let selected = null;

  /** An upright screen shows a wide game sideways, which is nearly twice as large. */
  const isSideways = () => isWide && element.clientHeight > element.clientWidth;

  function scaleFor([left, top, right, bottom]) {
    const [across, down] = isSideways() ? [bottom - top, right - left] : [right - left, bottom - top];
    return Math.min(element.clientWidth / across, element.clientHeight / down);
  }

  function draw() {
    if (!table) return;
    const [left, top, right, bottom] = area;
    scale = scaleFor(area);
    const transform = `rotate(${isSideways() ? -90 : 0}deg) scale(${scale}) translate(${mm(-(left + right) / 2)}, ${mm(-(top + bottom) / 2)})`;
    render(element, h(".demo-world", { style: { transform, "--scale": scale } },
      h("img.demo-top", { src: pictureUrl(table.top), alt: "" }),
      table.things.map(thingNode),
      table.places.map(nameTag)));
  }

  function thingNode(thing) {
    const isCarried = carried?.thing === thing.key;
    const { x, y } = isCarried ? carried : thing;
    const [left, top, width, height] = thing.box;
    return h(".demo-thing", {
      key: `${table.serial_of_table} ${thing.key}`,
      class: { carried: isCarried, lifted: thing.lifted, selected: selected === thing.key },
      "data-name": thing.name,
      "data-movable": thing.movable,
      style: {
        transform: `translate(${mm(x)}, ${mm(y)}) rotate(${thing.angle}deg)`,
        "z-index": isCarried ? 9000 : thing.layer,
        "--reach": mm(thing.reach),
      },
    }, h("img", {
      src: pictureUrl(thing.sprite), alt: "", draggable: "false",
      style: { left: mm(left), top: mm(top), width: mm(width), height: mm(height) },
    }));
  }

  function nameTag({ seat, x, y, beside }) {
    const { name, color, active } = names[seat] ?? {};
    const style = { left: mm(x), top: mm(y), rotate: beside || isSideways() ? "90deg" : "0deg", "--color": color ? `var(--${color})` : "" };
    return name && h(".demo-name", { key: seat, class: { active, colored: color }, style }, name);
  }

  function pointOf(event) {
    const { left, top } = element.firstChild.getBoundingClientRect();
    const [across, down] = [(event.clientX - left) / scale, (event.clientY - top) / scale];
    return isSideways() ? { x: -down, y: across } : { x: across, y: down };
  }

  function thingAt({ x, y }, slack) {
    const gap = (thing) => Math.hypot(thing.x - x, thing.y - y);
    const near = table.things.filter((thing) => thing.movable && !thing.lifted && gap(thing) < Math.max(thing.reach, slack));
    return near.sort((one, other) => gap(one) - gap(other))[0];
  }

  function select(key) {
    selected = key;
    draw();
    changed();
  }

  async function drop(grip) {
    carried = grip;
    select(grip.turn ? grip.thing : null);
    await act("drop", grip);
    if (carried === grip) carried = null;
    draw();
  }

  function endPress() {
    const ended = press;
    clearInterval(press?.timer);
    press = null;
    return ended;
  }

  element.addEventListener("pointerdown", (event) => {
    if (!table || press || event.button) return;
    const point = pointOf(event);
    const thing = thingAt(point, selected ? 0 : FINGER_PX / scale);
    press = { id: event.pointerId, thing, point };
    if (thing) element.setPointerCapture(event.pointerId);
  });

  // A finger on a piece drags it, and anywhere else scrolls the page.
  element.addEventListener("touchstart", (event) => press?.thing && event.preventDefault(), { passive: false });

  element.addEventListener("pointermove", (event) => {
    if (!table) return;
    const point = pointOf(event);
    element.classList.toggle("over-piece", Boolean(thingAt(point, 0)));
    if (press?.id !== event.pointerId || !press.thing) return;
    const [dx, dy] = [point.x - press.point.x, point.y - press.point.y];
    if (!press.timer && Math.hypot(dx, dy) * scale < DRAG_FROM_PX) return;
    carried = { thing: press.thing.key, x: press.thing.x + dx, y: press.thing.y + dy };
    press.timer ??= setInterval(() => act("hold", carried, { ifIdle: true }), HOLD_EVERY_MS);
    draw();
  });

  addEventListener("pointerup", (event) => {
    if (press?.id !== event.pointerId) return;
    const { thing, timer, point } = endPress();
    if (timer) drop({ ...carried });
    else if (thing) select(thing.key === selected ? null : thing.key);
    else if (selected) drop({ thing: selected, ...point });
  });

  addEventListener("pointercancel", (event) => {
    if (press?.id !== event.pointerId) return;
    const { thing, timer } = endPress();
    if (timer) drop({ thing: thing.key, x: thing.x, y: thing.y });
  });

  new ResizeObserver(draw).observe(element);

  const selection = () => table?.things.find((thing) => thing.key === selected);

  return {
    /** `shown` is the rectangle of the table to fit in. It stays put while something is dragged. */
    show(snapshot, shown, seats) {
      if (snapshot.serial_of_table !== table?.serial_of_table) selected = isWide = null;
      const own = snapshot.focus[snapshot.places[0].seat];
      if (own) isWide ??= own[2] - own[0] > WIDE * (own[3] - own[1]);
      [table, names] = [snapshot, seats];
      if (!press?.thing) area = shown;
      draw();
    },
    scaleFor,
    selection,
    turnSelection() {
      const { key, x, y } = selection();
      drop({ thing: key, x, y, turn: 90 });
    },
  };
}
