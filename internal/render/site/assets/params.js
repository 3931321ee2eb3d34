// Checking a URL's parameters. What a view cannot use is left out, and the view says so.
//
// A rule takes a value, and returns what is wrong with it, or nothing.

const anyText = () => '';

const oneOf = (values, noun) => value => {
  const choices = values.length > 0 && values.length <= 10 ? ` The choices are ${inWords(values)}.` : '';
  return values.includes(value) ? '' : `There is no such ${noun}.${choices}`;
};

const recordedEngine = spec => pickOf(spec)?.engine ? '' : `${unrecordedWords(spec)}.`;

// checkParams sorts [name, value] pairs into the params that the rules accept, and notices of the rest.
function checkParams(pairs, rules) {
  const params = {}, notices = [];
  const problemOf = ([name, value], position) => {
    if (!Object.hasOwn(rules, name)) return `This page takes only ${inWords(Object.keys(rules))}.`;
    if (pairs.slice(position + 1).some(([later]) => later === name)) return 'It is given twice, and the last counts.';
    return value && rules[name](value);
  };
  pairs.forEach((pair, position) => {
    const problem = problemOf(pair, position);
    if (problem) notices.push(h('p.notice.ignored', 'Ignored ', h('code', pair.join('=')), ` in the address. ${problem}`));
    else if (pair[1]) params[pair[0]] = pair[1];
  });
  return {params, notices};
}
