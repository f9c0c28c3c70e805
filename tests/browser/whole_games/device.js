// Runs in each page of a whole game: it reads the page as a player does, skips short waits, and holds commands back.

(() => {
  delete window.UMPIRE_SETTLE_MS;
  const [setTimer, clearTimer] = [setTimeout.bind(window), clearTimeout.bind(window)];
  const { open, send } = XMLHttpRequest.prototype;
  const waits = new Map();
  const unsent = [];
  let taken = 0;

  // A control settling and a countdown take no real time. They end when the player next looks, and never before.
  window.setTimeout = (work, ms, ...rest) => {
    if (!(ms >= 100 && ms < 1000)) return setTimer(work, ms, ...rest);
    const id = setTimer(() => {});
    waits.set(id, () => work(...rest));
    return id;
  };
  window.clearTimeout = (id) => waits.delete(id) || clearTimer(id);

  XMLHttpRequest.prototype.open = function (method, url) {
    this.isCommand = /^\/api\/(command|demo\/(tap|help))/.test(url);
    open.call(this, method, url);
  };
  XMLHttpRequest.prototype.send = function (body) {
    if (this.isCommand) unsent.push([this, body]);
    else send.call(this, body);
  };
  document.addEventListener("click", (event) => (taken += event.composedPath().some((it) => it.matches?.("button, a"))));

  const frame = () => new Promise(requestAnimationFrame);
  const all = (selector, root = document) => [...root.querySelectorAll(selector)].filter((it) => it.checkVisibility());
  const words = (element) => (element.dataset.space ?? element.dataset.pawn ?? element.ariaLabel ?? (element.innerText || element.querySelector("[aria-label]")?.ariaLabel || element.textContent)).replace(/\s+/g, " ").trim();
  const shown = (selector) => all(selector).map(words);

  window.device = {
    controls: [],

    /** What the page shows, once it has come to this tick and has settled. */
    async look(tick, parts) {
      const { currentView } = await import("/static/live.js");
      const isReady = () => currentView()?.tick >= tick && document.querySelector("section.table > *, .screen-result");
      for (const began = Date.now(); !isReady(); await frame()) if (Date.now() - began > 30000) throw new Error("The page is stuck.");
      await frame();
      for (let round = 0; waits.size && round < 8; round++) {
        for (const [id, work] of [...waits]) waits.delete(id) && work();
        await new Promise((resolve) => setTimer(resolve));
      }
      this.controls = all("button:enabled, a[href]");
      const control = (it, index) => ({
        index,
        label: words(it),
        asked: it.closest(".prompt")?.querySelector(".prompt-text")?.innerText ?? "",
        main: Boolean(it.closest("[data-main]")),
        primary: it.matches(".primary, .due"),
        on_first_screen: it.getBoundingClientRect().bottom + scrollY <= innerHeight,
        repeats: "repeat" in it.dataset,
      });
      const found = Object.entries(parts).map(([name, selector]) => [name, shown(selector)]);
      return { controls: this.controls.map(control), text: document.body.innerText, tick: currentView().tick, parts: Object.fromEntries(found) };
    },

    /** Where a finger goes for a control, after scrolling to it if need be. */
    aim(index) {
      this.controls[index].scrollIntoView({ block: "nearest", behavior: "instant" });
      const { x, y, width, height } = this.controls[index].getBoundingClientRect();
      return [x + width / 2, y + height / 2];
    },

    /** How many controls have taken a tap since the last call, and how many commands are held back. */
    count() {
      const counts = [taken, unsent.length];
      taken = 0;
      return counts;
    },

    /** Send the commands in order. Gives each one's refusal, or null. */
    async release() {
      const refusals = [];
      for (const [request, body] of unsent.splice(0)) {
        const ended = new Promise((resolve) => request.addEventListener("loadend", resolve));
        send.call(request, body);
        await ended;
        const reply = await new Response(request.response).json();
        refusals.push(request.status < 400 ? null : reply.error);
      }
      await frame();
      return refusals;
    },
  };
})();
