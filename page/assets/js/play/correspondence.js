// The buttons of a game that is played by sending links.

/** @import { GameState } from "../../../types/app.js" */
import { button, quietButton } from "../dom.js";
import { gameUrl } from "../links/address.js";
import { askForLink, shareOnDevice, showLinkDialog } from "../links/dialogs.js";

/** @param {(error: unknown) => void} onError */
export function createCorrespondence(onError) {
  /** It is made beforehand, as a share sheet opens only straight after a tap. @type {Promise<string> | undefined} */
  let url;
  const sendButton = button("Send the link", () => url?.then(send).catch(onError), { class: "primary" });
  const openButton = quietButton("Open their link", () => askForLink("Paste the link that your friend has sent you."));

  /** @param {string} link */
  async function send(link) {
    if (await shareOnDevice(link)) return;
    await showLinkDialog(
      "Send the link",
      "It carries the game so far. Only your latest link counts.",
      async () => link,
    );
  }

  /** @param {GameState} state */
  function render({ id, can, result }) {
    url = can.send ? gameUrl(id, { purpose: "turn" }) : undefined;
    url?.catch(onError);
    sendButton.hidden = !can.send;
    openButton.hidden = !can.send || Boolean(result);
  }

  return { buttons: [sendButton, openButton], render };
}
