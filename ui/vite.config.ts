import react from "@vitejs/plugin-react";
import { defineConfig } from "vite";

export default defineConfig({
  plugins: [react()],
  logLevel: "warn",
  // The bundle is read from the binary, not the network; and the CSP allows no inlined fonts.
  build: { chunkSizeWarningLimit: 2000, assetsInlineLimit: 0 },
});
