import { defineConfig } from "@playwright/test";
import which from "which";

export default defineConfig({
  testDir: "browser-tests",
  outputDir: "target/browser-tests",
  reporter: "list",
  forbidOnly: true,
  fullyParallel: true,
  workers: 2,
  timeout: 60_000,
  expect: { timeout: 15_000 },
  projects: [
    { name: "server", testIgnore: ["offline.spec.js", "second-release.spec.js"] },
    {
      name: "offline",
      testIgnore: ["cookies", "gestures", "monkey", "screens", "server", "site"].map((name) => `${name}.spec.js`),
      use: { isOffline: true },
    },
  ],
  use: {
    launchOptions: {
      executablePath: process.env.CHROMIUM ?? which.sync("chromium"),
      args: [
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-sync",
        "--disable-quic",
        "--no-first-run",
      ],
    },
  },
});
