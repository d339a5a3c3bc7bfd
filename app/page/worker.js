// Runs one search for Advice off the page's thread, in the WASM that the page has already compiled.

import start, { advise } from "./{{script}}";

self.onmessage = async ({ data: [module, question] }) => {
  try {
    await start({ module_or_path: module });
    await advise(question, (answer) => postMessage(answer));
  } catch (error) {
    // A rejected promise would not reach the page.
    reportError(error);
  }
};
