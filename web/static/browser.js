// Runs before the modules, in a dialect that any browser reads. It fills in what Chromium 85 and Safari 15 lack,
// and tells an older browser that it is too old. tests/web/test_old_browsers.py lists what the pages must not use.

(function () {
  function supply(owner, name, value) {
    if (!owner[name]) Object.defineProperty(owner, name, { value: value, writable: true, configurable: true });
  }

  supply(Object, "hasOwn", function (object, key) {
    return Object.prototype.hasOwnProperty.call(object, key);
  });
  supply(Array.prototype, "at", function (index) {
    return this[index < 0 ? this.length + index : index];
  });

  // These came with the last syntax and layout that the pages need: ??= and gaps in flex boxes.
  if (!(window.Promise && Promise.any && "".replaceAll && window.AudioContext)) {
    document.addEventListener("DOMContentLoaded", function () {
      document.getElementById("too-old").removeAttribute("hidden");
    });
  }
})();
