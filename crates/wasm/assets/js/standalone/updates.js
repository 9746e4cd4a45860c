// Installing the app for use offline, and moving to a newer build.

import { sleep } from "../sleep.js";

/** The home screen waits no longer than this for a new build to take over. */
const TAKEOVER_MS = 3000;

/** The service worker fetches any new build in the background, and then waits. */
export function installOrUpdate() {
  const registering = navigator.serviceWorker?.register("service-worker.js", { updateViaCache: "none" });
  // Either fails when there is no network, and the next visit tries again.
  registering?.then((registration) => registration.update()).catch(() => {});
}

/** Whether it took over, which it does unless the app has another page open. @param {ServiceWorker} waiting */
function askToTakeOver(waiting) {
  return new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    navigator.serviceWorker.addEventListener("controllerchange", () => resolve(true));
    port1.onmessage = ({ data: agrees }) => agrees || resolve(false);
    waiting.postMessage(null, [port2]);
  });
}

/** If a new build is waiting, this loads the page again with it, and doesn't end. */
export async function useWaitingBuild() {
  const registration = await navigator.serviceWorker?.getRegistration().catch(() => undefined);
  if (!registration?.waiting || !navigator.serviceWorker.controller) return;
  if (!(await Promise.race([askToTakeOver(registration.waiting), sleep(TAKEOVER_MS)]))) return;
  location.reload();
  await new Promise(() => {});
}
