// Adjusts the worker's globals. This must run before Pyodide's modules, which inspect the globals as they load.

// Hide that this is a classic worker. Pyodide refuses to run in one, but Chromium starts no other kind of worker for an
// opaque origin.
Reflect.set(self, "importScripts", undefined);

// If these existed, some of Pyodide's imports would not be plain functions, and would bypass filter.js.
Reflect.deleteProperty(WebAssembly, "Suspending");
Reflect.deleteProperty(WebAssembly, "promising");

Reflect.deleteProperty(self, "Worker");

// Safari on iOS 18 can crash in the one small module that Pyodide builds with WebAssembly's garbage collection. Pyodide
// does without that module if it fails to compile. An iPad calls itself a Mac, so every Safari is treated alike.
if (/AppleWebKit/.test(navigator.userAgent) && !/Chrome\//.test(navigator.userAgent)) {
  WebAssembly.Module = new Proxy(WebAssembly.Module, {
    construct(Module, [bytes]) {
      if (new TextDecoder().decode(bytes).includes("trampoline_call")) throw new Error("not in Safari");
      return new Module(bytes);
    },
  });
}
