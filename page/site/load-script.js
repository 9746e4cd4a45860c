/** A page on the disk may fetch nothing, so a site's data are scripts. It gives whether one loaded. @param {string} src */
export function loadScript(src) {
  const script = Object.assign(document.createElement("script"), { src });
  document.head.append(script);
  return new Promise((resolve) => {
    script.onload = () => resolve(true);
    script.onerror = () => resolve(false);
  });
}
