// What a reader types, after words/query.py: a word, a sum, a pair, a pattern, or any of several.

const NEIGHBOURS = 10;
const SIGNS = new Map([["+", 1], ["-", -1], ["−", -1], ["–", -1]]);
const TOKEN = /["“](.+?)["”](?=$|[\s|,，、+−–-])|([|,，、])|((?:[^\s|,，、]|,(?=\d))+)/g;

/** Each word as {text}, and each mark as a plain string. */
function tokensOf(query, vectors) {
  return [...query.matchAll(TOKEN)].flatMap(([, quoted, mark, bare]) => {
    if (mark) return mark === "|" ? mark : ",";
    if (SIGNS.has(bare)) return bare;
    if (quoted || vectors.find(bare) !== undefined) return { text: quoted ?? bare };
    // king-man+woman is arithmetic, while a lone well-known is an unknown word.
    const isSum = bare.includes("+") || SIGNS.has(bare[0]);
    return (isSum ? bare.split(/([-+−–])/).filter(Boolean) : [bare]).map((text) =>
      SIGNS.has(text) ? text : { text, isPattern: text.includes("*") },
    );
  });
}

/** `spellings` are alternatives, each a run of words. Those with no vector are passed over. */
function rowsOf(spellings, vectors) {
  const rows = [];
  let problem;
  for (const words of spellings) {
    if (!words.length) throw new Problem("howToAsk");
    try {
      const whole = vectors.find(words.map(({ text }) => text).join(" "));
      const each = ({ text, isPattern }) => (isPattern ? vectors.matching(text) : vectors.row(text));
      rows.push(whole ?? words.flatMap(each));
    } catch (error) {
      problem ??= error;
    }
  }
  if (!rows.length) throw problem;
  return [...new Set(rows.flat())];
}

function subjectsOf(query, vectors) {
  if (vectors.find(query) !== undefined) return [{ mark: "+", spellings: [[{ text: query }]] }];
  const subjects = [{ mark: "+", spellings: [[]] }];
  const tokens = tokensOf(query, vectors);
  if (tokens.at(-1) === ",") tokens.pop();
  if (SIGNS.has(tokens[0])) subjects[0].mark = tokens.shift();
  for (const token of tokens) {
    const { spellings } = subjects.at(-1);
    if (token === "|") spellings.push([]);
    else if (token.text) spellings.at(-1).push(token);
    else subjects.push({ mark: token, spellings: [[]] });
  }
  return subjects;
}

/** The terms that were asked, and the words found. For a pair, those are its second half. */
function answerQuery(query, vectors) {
  const subjects = subjectsOf(query, vectors);
  const isPair = subjects.some(({ mark }) => mark === ",");
  if (isPair && subjects.length > 2) throw new Problem("howToAsk");
  const parts = subjects.map(({ mark, spellings }) => {
    const rows = rowsOf(spellings, vectors);
    return rows.map((row) => ({ row, weight: (SIGNS.get(mark) ?? 1) / rows.length }));
  });
  const terms = isPair ? parts[0] : parts.flat();
  if (!isPair) return { terms, isPair, found: vectors.nearest(terms, NEIGHBOURS) };
  vectors.direction(parts[1]); // It refuses a blank vector.
  const others = parts[1].map(({ row }) => row);
  return { terms, isPair, found: vectors.scored(vectors.direction(terms), others) };
}
