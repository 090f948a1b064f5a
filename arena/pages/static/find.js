// Narrows a list of entrants to the rows that have every word of the search box.
{
  const box = /** @type {HTMLInputElement} */ (document.querySelector("input[name=q]"));
  const nobody = /** @type {HTMLElement} */ (document.getElementById("nobody"));
  /** @param {string} text */
  const plain = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
  const rows = [...document.querySelectorAll("tr")].map((row) => ({ row, text: plain(row.textContent ?? "") }));

  const narrow = () => {
    const words = plain(box.value).split(/\s+/);
    for (const { row, text } of rows) row.hidden = !words.every((word) => text.includes(word));
    nobody.hidden = rows.some(({ row }) => !row.hidden);
  };
  box.value = new URLSearchParams(location.search).get("q") ?? "";
  box.addEventListener("input", narrow);
  narrow();
}
