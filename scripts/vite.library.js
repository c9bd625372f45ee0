import { defineConfig } from "vite";
import { buildConstants } from "./lib/build-id.js";

// Not Vite's library mode, which would turn the wasm into base64. As a file beside the code it is
// smaller, compiles while it downloads, and is found by users' bundlers.
export default defineConfig({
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
