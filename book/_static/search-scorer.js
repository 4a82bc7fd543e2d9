// Ranks search results. The very equation, figure or exercise asked for comes first,
// then pages of the book, then the API reference.
globalThis.Scorer = {
  score([page, title, , , score]) {
    const query = [...document.querySelectorAll('input[name="q"]')].map((box) => box.value);
    const number = (text) => text.match(/\d+(\.\d+)+/)?.[0];
    const asked = number(query.join(" "));
    const named = (text) => text.trim().toLowerCase() === title.toLowerCase();
    if (asked && query.some(named)) return 1000;
    if (asked && score >= this.objPrio[0]) return number(title) === asked ? 200 + score : 1;
    return page.startsWith("api") ? score / 10 : score;
  },
  objNameMatch: 11,
  objPartialMatch: 6,
  objPrio: { 0: 15, 1: 5, 2: -5 },
  objPrioDefault: 0,
  title: 15,
  partialTitle: 7,
  term: 5,
  partialTerm: 2,
};
