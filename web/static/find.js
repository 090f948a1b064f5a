// Narrows a list of bots or entrants to the rows that have every word of the search box.
{
  const box = /** @type {HTMLInputElement} */ (document.querySelector("input[name=q]"));
  const nobody = /** @type {HTMLElement} */ (document.getElementById("nobody"));
  /** @param {string} text */
  const plain = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
  // A row's small print is not searched, since it names other entrants (the row's twins).
  const rows = [.../** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("tbody tr"))].map((row) => {
    const names = [...row.querySelectorAll("td > a, td > bdi")].map((name) => name.textContent);
    return { row, text: plain(row.dataset.words ?? names.join(" ")) };
  });

  const narrow = () => {
    const words = plain(box.value).split(/\s+/);
    for (const { row, text } of rows) row.hidden = !words.every((word) => text.includes(word));
    nobody.hidden = rows.length === 0 || rows.some(({ row }) => !row.hidden);
  };
  box.value = new URLSearchParams(location.search).get("q") ?? "";
  box.addEventListener("input", narrow);
  narrow();
}
