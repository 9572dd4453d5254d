// Runs before the WebAssembly module starts.

// WebAssembly's calls use the stack of their worker, whose default size is too small for deeply nested shaders.
// A worker that forwarded its output would have Node.js make the process's own non-blocking.
globalThis.Worker = class extends globalThis.Worker {
  constructor(file, options) {
    super(file, { ...options, stdout: true, stderr: true, resourceLimits: { stackSizeMb: 256 } });
  }
};

Module.preRun = () => {
  Object.assign(ENV, process.env);

  // Emscripten would write at a position even to a pipe, which has none.
  const open = FS.open;
  FS.open = (...parameters) => {
    const stream = open(...parameters);
    stream.seekable = !fs.fstatSync(stream.nfd).isFIFO();
    return stream;
  };
};
