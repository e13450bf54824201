import { fileURLToPath } from "node:url";
import tailwindcss from "@tailwindcss/vite";
import react from "@vitejs/plugin-react";
import { defineConfig } from "vite";

/**
 * Halves the time that WebKit takes to style an element. It tries a selector that is all one :is() on
 * every element, and Tailwind's reset has it work out a ::before and an ::after for each of them.
 */
function narrowSelectors(rule: { selectors: string[] }) {
  rule.selectors = rule.selectors.map((selector) =>
    selector
      .replace(/^:is\(([^,()]+|:where\([^,]+[ ~]\.[^,()]+)\)$/, "$1")
      .replace(/^::?(before|after)$/, '[class*="$1:"]::$1'),
  );
}

export default defineConfig({
  plugins: [react(), tailwindcss()],
  resolve: { alias: { "@": fileURLToPath(new URL("./src", import.meta.url)) } },
  css: { postcss: { plugins: [{ postcssPlugin: "narrow-selectors", Rule: narrowSelectors }] } },
  json: { stringify: true, namedExports: false },
  worker: { format: "es" },
  build: {
    // The content security policy admits no fonts or scripts as data: URLs.
    assetsInlineLimit: 0,
    modulePreload: { polyfill: false },
    reportCompressedSize: false,
    chunkSizeWarningLimit: 1500,
  },
});
