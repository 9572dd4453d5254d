// What process_node.cpp needs of Node.js, as a library for Emscripten's linker.
addToLibrary({
  $endProcess__proxy: "sync",
  $endProcess: (status) => process.exit(status),

  // Emscripten's own would wait for the other threads. JavaScript's thread calls it too, as soon as it has started them.
  proc_exit__deps: ["$endProcess"],
  proc_exit__proxy: "none",
  proc_exit: (status) => ENVIRONMENT_IS_PTHREAD && endProcess(status),

  nodeIsProcessRunning: (id) => {
    try {
      return process.kill(id, 0);
    } catch (error) {
      return error.code === "EPERM";
    }
  },

  // Emscripten takes any standard stream for a terminal.
  nodeIsTerminal: (descriptor) => require("node:tty").isatty(descriptor),

  // A thread that waited inside a read could not be ended, so JavaScript's own thread reads for it.
  nodeStartReading__proxy: "async",
  nodeStartReading: (buffer, size, count) => {
    const input = process.stdin;
    function deliver() {
      const bytes = input.read(Math.min(size, input.readableLength) || undefined);
      if (bytes === null && !input.readableEnded) {
        return;
      }
      input.off("readable", deliver).off("end", deliver);
      HEAPU8.set(bytes ?? [], buffer);
      Atomics.store(HEAP32, count / 4, bytes?.length ?? 0);
      Atomics.notify(HEAP32, count / 4);
    }
    input.on("readable", deliver).on("end", deliver);
    deliver();
  },

  // On the calling thread, so that input is read while the output has no room.
  nodeWrite: (bytes, size) => {
    try {
      fs.writeFileSync(1, HEAPU8.subarray(bytes, bytes + size));
    } catch (error) {
      if (error.code !== "EPIPE") {
        throw error;
      }
    }
  },
});
