// Adjusts the worker's globals. This must run before Pyodide's modules, which inspect the globals as they load.

// Hide that this is a classic worker. Pyodide refuses to run in one, but Chromium starts no other kind of worker for an
// opaque origin.
Reflect.set(self, "importScripts", undefined);

// If these existed, some of Pyodide's imports would not be plain functions, and would bypass filter.js.
Reflect.deleteProperty(WebAssembly, "Suspending");
Reflect.deleteProperty(WebAssembly, "promising");

Reflect.deleteProperty(self, "Worker");
