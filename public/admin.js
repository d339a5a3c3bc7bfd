// It runs before the page is drawn, so that no click comes ahead of it.

// A key presses the control that names it in aria-keyshortcuts. Esc leaves a field, so that keys work again.
function pressShortcut(event) {
  const field = event.target.closest("input, textarea, select");
  if (event.key === "Escape") field?.blur();
  if (field || event.ctrlKey || event.altKey || event.metaKey || event.repeat) return;

  const controls = [...document.querySelectorAll("[aria-keyshortcuts]")];
  controls.find((control) => control.getAttribute("aria-keyshortcuts") === event.key.toUpperCase())?.click();
}

document.addEventListener("keydown", pressShortcut);

// A click on a move's scene gives the keys to its frame.
window.addEventListener("blur", () => {
  for (const frame of document.querySelectorAll("iframe")) {
    frame.contentWindow.addEventListener("keydown", pressShortcut, true);
  }
});

// The later clicks of a double or triple click were aimed at whatever took the first, which may be gone.
document.addEventListener(
  "click",
  (event) => {
    if (event.detail > 1 && event.target.closest("button, a, .consent")) event.preventDefault();
  },
  true,
);

// A draft's simulation takes some seconds, in which its form must not be sent again.
document.addEventListener("submit", (event) => {
  if (event.target.ariaBusy) event.preventDefault();
  event.target.ariaBusy = "true";
});

window.addEventListener("pageshow", () => {
  for (const form of document.forms) form.ariaBusy = null;
});

// A link that would drop a note asks first.
window.addEventListener("beforeunload", (event) => {
  const notes = [...document.querySelectorAll("form:not([aria-busy]) textarea")];
  if (notes.some((note) => note.value !== note.defaultValue)) event.preventDefault();
});
