import { freemem } from "node:os";
import type { Call } from "@xp-gate/core";
import type { Engine } from "./engine.js";

/** A model that a call needs loaded. */
interface Loadable {
  path: string;
  /** The memory that it takes when loaded. */
  bytes: number;
  start(): Engine;
}

interface Queue {
  run<T>(model: Loadable, call: Call, work: (engine: Engine) => Promise<T>): Promise<T>;
  close(): Promise<void>;
}

/** What is left over is for the user's other programs. */
const SHARE_OF_MEMORY = 0.75;
const HANDOVER_MS = 50;

function availableMemory(): number {
  return Math.min(freemem(), process.constrainedMemory?.() || Number.POSITIVE_INFINITY);
}

/**
 * Runs one call at a time, since each takes every core. Models stay loaded while they fit together, and so keep the
 * subject that they have read. Where they do not, one answers all of its waiting calls before the next is loaded.
 */
export function createQueue(available: () => number = availableMemory): Queue {
  const loaded = new Map<string, { bytes: number; engine: Engine }>();
  const waiting: { path: string; begin(): void }[] = [];
  let isBusy = false;
  let room = 0;

  async function unload(path: string): Promise<void> {
    const engine = loaded.get(path)?.engine;
    loaded.delete(path);
    await engine?.stop();
  }

  async function engineFor({ path, bytes, start }: Loadable): Promise<Engine> {
    for (const [other, { engine }] of loaded) if (engine.hasEnded()) await unload(other);
    const present = loaded.get(path);
    if (present) return present.engine;
    // Measured while nothing is loaded: the system counts a mapped model's pages as free.
    if (loaded.size === 0) room = available() * SHARE_OF_MEMORY;
    for (const [other, { engine }] of [...loaded].reverse()) {
      const taken = [...loaded.values()].reduce((total, one) => total + one.bytes, 0);
      // A second model on a graphics card would get only the memory that the first one left.
      if (taken + bytes > room || engine.usesGpu()) await unload(other);
    }
    const engine = start();
    loaded.set(path, { bytes, engine });
    return engine;
  }

  function startNext(): void {
    const at = waiting.findIndex(({ path }) => loaded.has(path));
    const [next] = waiting.splice(Math.max(at, 0), 1);
    isBusy = Boolean(next);
    next?.begin();
  }

  function waitInLine(path: string, { signal, onStatus }: Call): Promise<void> {
    return new Promise((resolve, reject) => {
      const leave = () => {
        waiting.splice(waiting.indexOf(waiter), 1);
        reject(signal.reason);
      };
      const begin = () => {
        signal.removeEventListener("abort", leave);
        resolve();
      };
      const waiter = { path, begin };
      signal.addEventListener("abort", leave, { once: true });
      waiting.push(waiter);
      if (isBusy) onStatus?.("waiting for another model");
      else startNext();
    });
  }

  return {
    async run(model, call, work) {
      call.signal.throwIfAborted();
      await waitInLine(model.path, call);
      try {
        return await work(await engineFor(model));
      } finally {
        // The pause lets this seat store its answer and queue its next call, which spares loading its model twice.
        if (waiting.length > 0) setTimeout(startNext, HANDOVER_MS);
        else startNext();
      }
    },
    async close() {
      await Promise.all([...loaded.keys()].map(unload));
    },
  };
}
