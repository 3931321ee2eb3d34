// Reading a search: the issue, the version, the fields and the words in it.

const commonWords = new Set(('a an and are as at be by can do does for from has have how i if in into is it its my not of on or ' +
  'that the to using what when why with').split(' '));

const issuePattern = /(?:^| )(?:\S*?([\w.-]+)\/(?:issues|pull)\/|(?:[\w.-]+\/)?([\w.-]*)#|(?:issue|pr) #?)(\d+)(?:[/#?]\S*)?(?= |$)/;
const productWords = 'kustomize-controller|kustomize|kubectl|argo[ -]?cd|argo|flux ?cd|flux';
const versionPattern = new RegExp(String.raw`(?:^| )(?:(${productWords})[ @/]?)?v?(\d+\.\d+(?:\.\d+)?)(?:\.x)?,?(?= |$)`);
// A line of YAML with a plain value, or any other run of characters.
const termPattern = /([\w./-]+): ["']?([\w./-]+)["']?|\S+/g;

// parseQuery returns {phrase, issue, pick, unrecorded, terms}. isSetting says whether some input has a "key: value".
function parseQuery(query, isSetting) {
  const phrase = query.trim().toLowerCase().replace(/\s+/g, ' ');
  const {issue, rest: afterIssue} = takeIssue(phrase);
  const {pick, unrecorded, rest} = takeVersion(afterIssue);
  const all = [...new Map(termsOf(rest, isSetting).map(term => [term.text, term])).values()];
  const telling = all.filter(term => !commonWords.has(term.text));
  return {phrase, issue, pick, unrecorded, terms: telling.length > 0 || issue || pick ? telling : all};
}

// takeIssue finds kustomize#5471, #5471, "issue 5471" or a URL. A bare number is an issue only if a case cites it.
function takeIssue(text) {
  if (/^\d+$/.test(text) && cases.some(c => cites(c, {number: text}))) return {issue: {number: text}, rest: ''};
  const match = text.match(issuePattern);
  if (!match) return {rest: text};
  return {issue: {repository: match[1] ?? match[2], number: match[3]}, rest: text.replace(match[0], ' ')};
}

function cites(c, {repository, number}) {
  const plain = name => name.toLowerCase().replaceAll('-', ''); // people write argocd#4320 for argo-cd
  return c.sources.some(source => {
    const [, cited, citedNumber] = source.text.match(/([\w.-]+)\/(?:issues|pull)\/(\d+)/) ?? [];
    return citedNumber === number && (!repository || plain(cited) === plain(repository));
  });
}

// takeVersion finds "kubectl 1.24", argocd@v2.10 or v5.4.2. A bare number that is no kustomize or kubectl stays a word.
function takeVersion(text) {
  const [match, word, version] = text.match(versionPattern) ?? [];
  if (!match) return {rest: text};
  const tool = word?.replace(/^argo.*/, 'argocd').replace(/^flux.*/, 'flux') ?? 'kustomize';
  const spec = `${tool}@${tool === 'kubectl' ? '' : 'v'}${version}`, rest = text.replace(match, ' ');
  const pick = parseProduct(spec) ?? (word ? pickOf(spec) : parseProduct(`kubectl@${version}`));
  if (pick?.engine) return {pick, rest};
  return word ? {unrecorded: spec, rest} : {rest: text};
}

// termsOf returns {text, stem} for each word. One that may be a field has a path too, and a setting is marked as one.
function termsOf(text, isSetting) {
  return [...text.matchAll(termPattern)].flatMap(([whole, key, value]) => {
    if (!key) return wordTerm(whole);
    const setting = `${key.split('.').at(-1)}: ${value}`;
    return isSetting(setting) ? {text: setting, stem: setting, key: key.split('.').at(-1)} : [key, value].flatMap(wordTerm);
  });
}

function wordTerm(word) {
  const text = word.replace(/^["'`([{]+|["'`)\]},.:;?!]+$/g, '');
  if (!text) return [];
  const path = text.replace(/\[[^\]]*\]?/g, '').split('.').filter(key => key && !/^(\d+|\*)$/.test(key));
  // The last key is a term too, so that a case with that key under another parent matches loosely.
  if (path.length > 1) return [{text, stem: text, key: path.at(-1), path: path.join('.')}, {text: path.at(-1), stem: path.at(-1)}];
  return {text, stem: /^[a-z]+$/.test(text) ? text.replace(/(?<=.{4})(ing|ed|es|e|s)$/, '') : text};
}
