// Downloads the game behind the loading bar and starts it. The game then removes #loading.

const loading = document.getElementById("loading");
const bar = loading.querySelector("progress");
const status = loading.querySelector("[role=status]");

// The bar counts unpacked bytes against a total from the build: Content-Length is the packed size.
async function download(url) {
  const response = await fetch(url);
  if (!response.ok) {
    throw new Error(`the server answered ${response.status}`);
  }
  const counter = new TransformStream({
    transform(chunk, onward) {
      bar.value += chunk.byteLength;
      onward.enqueue(chunk);
    },
    flush() {
      status.textContent = "Opening the gate…";
    },
  });
  return new Response(response.body.pipeThrough(counter), {
    headers: { "Content-Type": "application/wasm" },
  });
}

// What came before the service worker was in charge is handed to it out of the browser's cache.
function keepFilesAcrossVersions() {
  const workers = navigator.serviceWorker;
  if (!workers || workers.controller) return;
  const handOver = (entries) => {
    const files = entries.getEntries().filter((file) => !file.workerStart && file.name.includes("/a/"));
    for (const file of files) fetch(file.name).catch(() => {});
  };
  workers.addEventListener(
    "controllerchange",
    () => new PerformanceObserver(handOver).observe({ type: "resource", buffered: true }),
    { once: true },
  );
  // The game plays as well without one.
  workers.register("/service-worker.js").catch(() => {});
}

try {
  if (typeof WebAssembly !== "object") {
    throw new Error("this browser has no WebAssembly");
  }
  status.textContent = "Loading…";
  const [game, wasm] = await Promise.all([import(loading.dataset.script), download(loading.dataset.wasm)]);
  await game.default({ module_or_path: wasm });
  game.play();
  keepFilesAcrossVersions();
} catch (error) {
  bar.hidden = true;
  status.textContent = `The game could not be loaded (${error.message}). Reload the page to try again.`;
  throw error;
}
