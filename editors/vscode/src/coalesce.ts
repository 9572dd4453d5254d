// Keeps a burst of edits from piling up requests.

/** Wraps `task` so that calls made while it runs merge into one more run. `task` must not reject. */
export function coalesce(task: () => Promise<void>): () => void {
  let running = false;
  let wanted = false;

  async function run(): Promise<void> {
    running = true;
    try {
      while (wanted) {
        wanted = false;
        await task();
      }
    } finally {
      running = false;
    }
  }

  return () => {
    wanted = true;
    if (!running) {
      void run();
    }
  };
}
