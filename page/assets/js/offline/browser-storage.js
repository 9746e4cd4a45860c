// The part of a backend that keeps the games in this browser.

/** @import { Backend } from "../api.js" */
/** @import { Compute } from "./requests.js" */
import { backUp, restore } from "./backup.js";
import { ask, askUntilChanged } from "./requests.js";

/** @param {Compute} compute @returns {Pick<Backend, "hasServer" | "send">} */
export const browserStorage = (compute) => ({
  hasServer: false,

  async send(method, path, query, { body, signal }) {
    if (path === "backup")
      return new Response(body instanceof Blob ? JSON.stringify(await restore(compute, body)) : await backUp(compute));
    const request = { method, path, query: String(query), body: JSON.stringify(body) };
    const after = query.get("after");
    const reply = await (after
      ? askUntilChanged(compute, request, Number(after), signal)
      : ask(compute, request, signal));
    return new Response(reply.body, { status: reply.status });
  },
});
