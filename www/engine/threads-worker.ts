// One of rayon's threads.
import type { WorkerSetup } from "./threads-pool.js";

interface WorkerBindings {
  initSync(options: Omit<WorkerSetup, "receiver">): unknown;
  wbg_rayon_start_worker(receiver: number): void;
}

const [bindings] = Object.values(
  import.meta.glob<WorkerBindings>("../../pkg/threads/threads.js", { eager: true }),
);

self.onmessageerror = () => postMessage("failed");
self.onmessage = ({ data: { module, memory, receiver } }: MessageEvent<WorkerSetup>) => {
  bindings.initSync({ module, memory });
  postMessage("ready");
  // Never returns.
  bindings.wbg_rayon_start_worker(receiver);
};
