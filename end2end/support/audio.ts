import type { Page } from "@playwright/test";

type Ear = { contexts: number; analyser?: AnalyserNode; tape?: OfflineAudioContext };

declare global {
  interface Window {
    ear: Ear;
  }
}

/** Counts the page's audio contexts, and taps what reaches the speakers. */
export async function listen(page: Page): Promise<void> {
  await page.addInitScript(() => {
    window.ear = { contexts: 0 };
    window.AudioContext = class extends AudioContext {
      constructor() {
        super();
        window.ear.contexts++;
        window.ear.analyser = new AnalyserNode(this, { fftSize: 32768 });
        Object.defineProperty(this, "destination", { value: window.ear.analyser });
      }
    };
  });
}

/** The loudest sample of the last two thirds of a second. */
export function loudness(page: Page): Promise<number> {
  return page.evaluate(() => {
    const samples = new Float32Array(32768);
    window.ear.analyser?.getFloatTimeDomainData(samples);
    return samples.reduce((peak, sample) => Math.max(peak, Math.abs(sample)), 0);
  });
}

/** Has the page play onto a three-second tape, on which every sound starts at the beginning. */
export async function record(page: Page): Promise<void> {
  await page.addInitScript(() => {
    window.ear = { contexts: 0 };
    class Tape extends OfflineAudioContext {
      constructor() {
        super(1, 3 * 44100, 44100);
        window.ear.tape = this;
      }
      override async resume() {}
    }
    Object.assign(window, { AudioContext: Tape });
  });
}

/** The tape's loudest sample, and the second at which it falls silent. */
export function playBack(page: Page): Promise<{ peak: number; end: number }> {
  return page.evaluate(async () => {
    const samples = (await window.ear.tape?.startRendering())?.getChannelData(0) ?? new Float32Array();
    return {
      peak: samples.reduce((peak, sample) => Math.max(peak, Math.abs(sample)), 0),
      end: samples.reduce((last, sample, index) => (Math.abs(sample) > 0.001 ? index : last), 0) / 44100,
    };
  });
}
