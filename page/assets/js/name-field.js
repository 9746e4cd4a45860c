import { inputRow } from "./radio-group.js";
import { saveChoice, savedChoices } from "./saved-choices.js";

/** The name that a friend sees. It may be left empty, and is saved as it is typed. @param {(name: string) => void} [onChange] */
export function nameField(onChange) {
  const value = savedChoices().name ?? "";
  const row = inputRow("Your name", { name: "name", value, maxlength: 24, required: false, autocomplete: "nickname" });
  row.addEventListener("input", ({ target }) => {
    if (!(target instanceof HTMLInputElement)) return;
    saveChoice("name", target.value);
    onChange?.(target.value);
  });
  return row;
}
