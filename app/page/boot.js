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

try {
  if (typeof WebAssembly !== "object") {
    throw new Error("this browser has no WebAssembly");
  }
  status.textContent = "Loading…";
  const [game, wasm] = await Promise.all([import(loading.dataset.script), download(loading.dataset.wasm)]);
  await game.default({ module_or_path: wasm });
  game.play();
} catch (error) {
  bar.hidden = true;
  status.textContent = `The game could not be loaded (${error.message}). Reload the page to try again.`;
  throw error;
}
