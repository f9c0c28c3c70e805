// A box's pictures come as small previews. A tablet or TV swaps them for the sharp ones once the page stands.

export const SIDES = { small: 144, single: 280, board: 720 };
const SHARPEN_AFTER_MS = 4000;
const WIDE = matchMedia("(min-width: 700px) and (min-height: 500px)");
const sharp = new Map();

/** The address to show now. Without a `side`, that of the picture as it is. */
export function pictureAt(folder, name, side, redraw) {
  const address = `${folder}/${encodeURIComponent(name)}`;
  if (!side || sharp.get(address)?.naturalWidth) return address;
  if (WIDE.matches && !sharp.has(address)) {
    sharp.set(address, new Image());
    setTimeout(() => Object.assign(sharp.get(address), { onload: () => redraw(), src: address }), SHARPEN_AFTER_MS);
  }
  return `${address}?side=${side}`;
}
