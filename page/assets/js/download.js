import { html } from "./dom.js";

/** A browser reads the file only once the person has said where to save it. */
const KEEP_MS = 10 * 60_000;

/**
 * A link that fetches a file and saves it. A failure goes to `onError`, and is never saved in the file's place.
 * @param {{label: string, className: string, fileName: string}} link
 * @param {() => Promise<Blob>} getFile
 * @param {(error: unknown) => void} onError
 */
export function downloadLink({ label, className, fileName }, getFile, onError) {
  const link = html("a", { class: className, href: "#" }, label);

  async function save() {
    // With a type of its own, a browser might add to the file's name.
    const href = URL.createObjectURL(new Blob([await getFile()], { type: "application/octet-stream" }));
    html("a", { href, download: fileName }).click();
    setTimeout(() => URL.revokeObjectURL(href), KEEP_MS);
  }

  link.addEventListener("click", async (event) => {
    event.preventDefault();
    if (link.ariaDisabled === "true") return;
    link.ariaDisabled = "true";
    await save().catch(onError);
    link.ariaDisabled = "false";
  });
  return link;
}
