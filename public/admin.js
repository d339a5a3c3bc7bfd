// A key presses the control that names it in aria-keyshortcuts. Esc leaves a field, so that keys work again.

document.addEventListener("keydown", (event) => {
  const field = event.target.closest("input, textarea, select");
  if (event.key === "Escape") field?.blur();
  if (field || event.ctrlKey || event.altKey || event.metaKey || event.repeat) return;

  const controls = [...document.querySelectorAll("[aria-keyshortcuts]")];
  controls.find((control) => control.getAttribute("aria-keyshortcuts") === event.key.toUpperCase())?.click();
});

// A draft's simulation takes some seconds, and a second press would grant twice.
document.addEventListener("submit", (event) => {
  if (event.target.ariaBusy) event.preventDefault();
  event.target.ariaBusy = "true";
});

window.addEventListener("pageshow", () => {
  for (const form of document.forms) form.ariaBusy = null;
});
