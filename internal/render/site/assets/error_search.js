// Finding the cases whose errors are like a pasted one.

const wordsOf = text => new Set(text.toLowerCase().match(/[a-z][a-z0-9]+/g));
const errorsOf = c => [...new Set(c.outcomes.flatMap(outcome => outcome.responses).map(response => response.error))].filter(Boolean);

let errorIndex;

// indexErrors weighs each word by its rarity among the distinct errors.
function indexErrors() {
  const errors = new Map();
  for (const c of cases) {
    for (const text of errorsOf(c)) {
      if (!errors.has(text)) errors.set(text, {text, cases: new Set(), weight: 0});
      errors.get(text).cases.add(c);
    }
  }
  const words = new Map();
  for (const error of errors.values()) {
    for (const word of wordsOf(error.text)) {
      if (!words.has(word)) words.set(word, {errors: []});
      words.get(word).errors.push(error);
    }
  }
  for (const word of words.values()) {
    word.weight = Math.log(1 + errors.size / word.errors.length);
    for (const error of word.errors) error.weight += word.weight;
  }
  return words;
}

// similarErrors maps cases to {error, similarity}, by the words that their errors share with the query. A user's error
// names the user's own files and resources, so words that no error holds weigh little.
function similarErrors(query) {
  const unknownWeight = 0.5, leastSimilarity = 0.35, leastOfBest = 0.7;
  errorIndex ??= indexErrors();
  const shared = new Map();
  let queryWeight = 0;
  for (const text of wordsOf(query)) {
    const word = errorIndex.get(text);
    queryWeight += word?.weight ?? unknownWeight;
    for (const error of word?.errors ?? []) shared.set(error, (shared.get(error) ?? 0) + word.weight);
  }
  const ranked = [...shared].map(([error, weight]) => ({error, similarity: weight / Math.sqrt(queryWeight * error.weight)}))
    .sort((a, b) => b.similarity - a.similarity);
  const found = new Map();
  for (const {error, similarity} of ranked) {
    if (similarity < Math.max(leastSimilarity, leastOfBest * ranked[0].similarity)) break;
    for (const c of error.cases) {
      if (!found.has(c)) found.set(c, {error: error.text, similarity});
    }
  }
  return found;
}
