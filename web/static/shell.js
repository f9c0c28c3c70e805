// What every page shares: a menu that closes the way people expect.

const menu = document.querySelector(".menu");

document.addEventListener("click", (event) => {
  if (menu && !event.composedPath().includes(menu)) menu.open = false;
});

document.addEventListener("keydown", (event) => {
  if (event.key !== "Escape" || !menu?.open) return;
  menu.open = false;
  menu.querySelector("summary").focus();
});

menu?.addEventListener("focusout", (event) => {
  if (event.relatedTarget && !menu.contains(event.relatedTarget)) menu.open = false;
});
