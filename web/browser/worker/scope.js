// It runs before Pyodide's modules, which look at their surroundings as they load.

// Pyodide refuses a classic worker, and Chromium starts no other kind for an opaque origin.
Reflect.set(self, "importScripts", undefined);

// With these, some of Pyodide's imports would be no plain functions, and would pass the filter.
Reflect.deleteProperty(WebAssembly, "Suspending");
Reflect.deleteProperty(WebAssembly, "promising");

Reflect.deleteProperty(self, "Worker");
