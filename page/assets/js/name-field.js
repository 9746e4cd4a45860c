import { inputRow } from "./radio-group.js";

/** The name that a friend sees, which may be left empty. */
export const nameField = (value = "") =>
  inputRow("Your name", { name: "name", value, maxlength: 24, required: false, autocomplete: "nickname" });
