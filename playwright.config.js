import { defineConfig } from "@playwright/test";
import which from "which";

/** @param {string} program */
function launchOptions(program) {
  return {
    executablePath: process.env.CHROMIUM ?? which.sync(program),
    args: [
      "--disable-background-networking",
      "--disable-component-update",
      "--disable-sync",
      "--disable-quic",
      "--no-first-run",
    ],
  };
}

/** @param {string[]} names */
const specs = (...names) => names.map((name) => `${name}.spec.js`);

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
    { name: "server", testIgnore: specs("offline", "second-release") },
    {
      name: "offline",
      testIgnore: specs("cookies", "gestures", "monkey", "offline", "screens", "server", "site"),
      use: { isOffline: true },
    },
    // Only the whole browser can tell whether an app is installable.
    {
      name: "installed",
      testMatch: specs("offline"),
      use: { isOffline: true, launchOptions: launchOptions("chromium") },
    },
  ],
  // The headless shell takes about two thirds of the whole browser's time.
  use: { launchOptions: launchOptions("chromium-headless-shell") },
});
