// Installing the app for use offline, and moving to a newer build.

/** The service worker fetches any new build in the background, and whatever its own has lost. */
export function installOrUpdate() {
  const registering = navigator.serviceWorker?.register("service-worker.js", { updateViaCache: "none" });
  registering
    ?.then((registration) => {
      for (const worker of [registration.active, registration.waiting]) worker?.postMessage("repair");
      return registration.update();
    })
    // Either fails when there is no network, and the next visit tries again.
    .catch(() => {});
}

/** If a newer build has arrived and no other page is open, this loads the page again with it, and doesn't end. */
export function useNewestBuild() {
  const worker = navigator.serviceWorker?.controller;
  if (!worker) return;
  return new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = ({ data: hasChanged }) => (hasChanged ? location.reload() : resolve(undefined));
    worker.postMessage(null, [port2]);
  });
}
