// The history and its gallery: dates in the phone's own time zone, taking up a game that was put away, importing one.

import { locale } from "./i18n.js";
import { send, toast, upload } from "./live.js";

for (const time of document.querySelectorAll("time")) {
  time.textContent = new Date(time.dateTime).toLocaleString(locale, { dateStyle: "medium", timeStyle: "day" in time.dataset ? undefined : "short" });
}

for (const button of document.querySelectorAll("[data-resume]")) {
  button.addEventListener("click", async () => {
    if (await send({ do: "resume", game: Number(button.dataset.resume) })) location.assign("/");
  });
}

document.getElementById("import")?.addEventListener("change", async ({ target }) => {
  await upload("/api/records", target.files[0]).then(({ id }) => location.assign(`/history/${id}`), (error) => toast(error.message));
  target.value = "";
});
