declare const PYODIDE_VERSION: string;
declare module "pyodide/pyodide.asm.mjs";
