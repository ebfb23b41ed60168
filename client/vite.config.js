import react from "@vitejs/plugin-react";
import { defineConfig } from "vite";

// The server wants Origin to equal Host, so the proxy leaves both as the browser sent them.
const gameServer = { target: "http://127.0.0.1:7777", changeOrigin: false };

export default defineConfig({
  plugins: [react()],
  server: { proxy: { "/api": gameServer, "/manual": gameServer, "/ws": { ...gameServer, ws: true } } },
  build: {
    target: "es2022",
    // The server's content security policy refuses fonts in data: URLs.
    assetsInlineLimit: 0,
    chunkSizeWarningLimit: 700,
    rollupOptions: { output: { manualChunks: { three: ["three"] } } },
  },
});
