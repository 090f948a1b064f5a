// The button that copies the prompt. Where the clipboard is refused, the text is left selected.
const copyButton = /** @type {HTMLElement} */ (document.querySelector("#copy"));
const promptText = /** @type {HTMLElement} */ (document.querySelector("#prompt"));

copyButton.hidden = false;
copyButton.addEventListener("click", async () => {
  getSelection()?.selectAllChildren(promptText);
  try {
    await navigator.clipboard.writeText(promptText.textContent ?? "");
    copyButton.textContent = "Copied";
  } catch {
    copyButton.textContent = "Selected: now copy it";
  }
});
