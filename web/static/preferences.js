// What this device remembers for itself. A browser that refuses storage forgets it with the page.

const KEY = "umpire-preferences-1";
const values = { voice: false, signals: true, firstGame: false, learned: [], ...stored() };

function stored() {
  try {
    return JSON.parse(localStorage.getItem(KEY));
  } catch {
    return null;
  }
}

export function preference(name) {
  return values[name];
}

export function prefer(name, value) {
  values[name] = value;
  try {
    localStorage.setItem(KEY, JSON.stringify(values));
  } catch (error) {
    console.warn("This browser keeps no preferences.", error);
  }
}
