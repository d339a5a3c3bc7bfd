// Runs in every page of the window, before the page's own scripts.

window.herumonShell = {
  signInPort: Number("{{sign_in_port}}"),
  setStrip: (on) => window.ipc.postMessage(on ? "strip" : "full_window"),
};
// A page that has just loaded draws no strip.
if (window === window.top) addEventListener("DOMContentLoaded", () => window.herumonShell.setStrip(false));

addEventListener("keydown", (event) => {
  if (event.key !== "F11" || event.repeat) return;
  event.preventDefault();
  if (document.fullscreenElement) document.exitFullscreen();
  else window.ipc.postMessage("fullscreen");
});

// A window has no download bar, so the shell says where a file went among the game's own notices.
window.herumonNotice = (text) => {
  const notice = Object.assign(document.createElement("p"), { className: "plate notice", textContent: text });
  document.querySelector(".notices")?.append(notice);
  setTimeout(() => notice.remove(), 6000);
};
