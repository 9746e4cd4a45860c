// The app's judgement of moves, in a worker. It is loaded only when it is asked for.

/** @import { Judge } from "../assets/js/review/analysis-panel.js" */
import { loadScript } from "./load-script.js";

/** The worker runs this text, after the bindings. Its first message is the module. */
function serve() {
  const app = Reflect.get(globalThis, "app");
  self.onmessage = ({ data: module }) => {
    const loading = app({ module_or_path: Uint8Array.from(atob(module), (byte) => byte.charCodeAt(0)) });
    self.onmessage = ({ data: [name, record, step] }) =>
      loading.then(() => postMessage(app[name](record, step))).catch(reportError);
  };
}

/**
 * It takes one question at a time. `cutters` gives the lead that any draft gave seat 0.
 * @param {string} record
 * @returns {Promise<Judge & {cutters: () => Promise<number | null>}>}
 */
export async function startEngine(record) {
  if (!(await loadScript("../../assets/engine.js"))) throw new Error("the engine did not load. Try again");
  const { bindings, module } = Reflect.get(globalThis, "lionshareEngine");
  // A page on the disk may start a worker only from a blob.
  const source = new Blob([bindings, `;globalThis.app = wasm_bindgen; (${serve})();`], { type: "text/javascript" });
  const worker = new Worker(URL.createObjectURL(source));
  const failure = new Promise((_, reject) => {
    worker.onerror = ({ message }) => reject(new Error(`the engine failed: ${message ?? "this host forbids it"}`));
  });
  worker.postMessage(module);

  /** @param {string} name @returns {(step?: number) => Promise<any>} */
  const ask = (name) => (step) => {
    worker.postMessage([name, record, step]);
    const reply = new Promise((resolve) => {
      worker.onmessage = ({ data }) => resolve(JSON.parse(data));
    });
    return Promise.race([reply, failure]);
  };
  return { judge: ask("judge"), explain: ask("explain"), cutters: ask("cutters") };
}
