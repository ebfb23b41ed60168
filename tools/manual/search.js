// The search library takes "Player:give" for a field and a term, and fails. So a query is read as plain words, and a
// heading that has them whole comes first. The theme lets the last term be unfinished.
globalThis.__search = {
  transform(query) {
    const words = query.match(/[\p{L}\p{N}_]+/gu) ?? [];
    return [...words.map((word) => `title:${word}^20`), ...words].join(" ");
  },
};
