import { backend } from "./api.js";
import { html } from "./dom.js";

/** An owner whose browser has lost the key must learn why their games are not here. */
export function guestNote() {
  if (backend.access !== "guest" || backend.hasServer) return "";
  const text =
    "You are a guest of this Lionshare, so your games stay in this browser. Its owner’s games need the link with the access key, which it printed when it started.";
  return html("p", { class: "note guest-note" }, text);
}
