import { defineConfig } from "vite";
import { buildConstants } from "./lib/build-id.js";

const PRELOAD_HELPER = "\0vite/preload-helper.js";

/**
 * Vite wraps each `import()` in a helper for pages, whose name would clash with the one that a
 * user's own Vite adds.
 * @returns {import("vite").Plugin}
 */
const plainImports = () => ({
  name: "plain-imports",
  renderChunk: {
    order: "post",
    handler: (code) => code.replaceAll("__vitePreload", "importLazily"),
  },
  load: {
    order: "pre",
    handler: (id) =>
      id === PRELOAD_HELPER ? "export const __vitePreload = (load) => load();" : null,
  },
});

// Not Vite's library mode, which would turn the wasm into base64. As a file beside the code it is
// smaller, compiles while it downloads, and is found by users' bundlers.
export default defineConfig({
  plugins: [plainImports()],
  base: "./",
  publicDir: false,
  logLevel: "warn",
  define: buildConstants(),
  worker: { format: "es" },
  build: {
    outDir: "dist/lib",
    assetsDir: "",
    assetsInlineLimit: 0,
    target: "es2022",
    minify: false,
    modulePreload: false,
    reportCompressedSize: false,
    rolldownOptions: {
      input: { index: "www/engine/index.ts", private: "cli/private.ts" },
      preserveEntrySignatures: "strict",
      external: [/^node:/],
      output: { entryFileNames: "[name].js" },
    },
  },
});
