import react from "@vitejs/plugin-react";
import { defineConfig } from "vite";

const server = process.env.LOADBAY_URL;

export default defineConfig({
  plugins: [react()],
  // The server puts each reply's nonce in its place.
  html: { cspNonce: "__NONCE__" },
  build: {
    outDir: "dist/web",
    // The content security policy allows no data: fonts.
    assetsInlineLimit: 0,
    // The first browsers with light-dark().
    cssTarget: ["chrome123", "firefox120", "safari17.5"],
    chunkSizeWarningLimit: 1000,
  },
  // For `npm run dev` beside a running server, which refuses other origins.
  server: { proxy: server ? { "/api": { target: server, changeOrigin: true, headers: { origin: server } } } : {} },
});
