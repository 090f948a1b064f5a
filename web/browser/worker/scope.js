// Adjusts the worker's globals. This must run before Pyodide's modules, which inspect the globals as they load.

// Hide that this is a classic worker. Pyodide refuses to run in one, but Chromium starts no other kind of worker for an
// opaque origin.
Reflect.set(self, "importScripts", undefined);

// Remove promise integration. With it, some of Pyodide's imports would not be plain functions, and would bypass filter.js.
Reflect.deleteProperty(WebAssembly, "Suspending");
Reflect.deleteProperty(WebAssembly, "promising");

Reflect.deleteProperty(self, "Worker");

// Pyodide builds one small module that uses WebAssembly's garbage collection, and it can crash Safari on iOS 18. Make
// that module fail to compile, so that Pyodide does without it. This applies to every Safari, since an iPad reports
// itself as a Mac.
if (/AppleWebKit/.test(navigator.userAgent) && !/Chrome\//.test(navigator.userAgent)) {
  WebAssembly.Module = new Proxy(WebAssembly.Module, {
    construct(Module, [bytes]) {
      if (new TextDecoder().decode(bytes).includes("trampoline_call")) throw new Error("not in Safari");
      return new Module(bytes);
    },
  });
}
