// Diffs and excerpts. Only a diff is coloured: an error can quote YAML, whose dashes are no removals.

const diffTones = {'+': 'good', '-': 'bad', '~': 'warn'};

// listing colours the lines under a heading such as "(expected → actual):" or "(- recorded, + actual):".
function listing(text) {
  let inDiff = false;
  return h('pre', text.split('\n').map(line => {
    const tone = inDiff && diffTones[line.match(/^ *([-+~])/)?.[1]];
    inDiff ||= /\((\w+ → \w+|- \w+, \+ \w+)\):$/.test(line);
    return tone ? h(`span.${tone}`, line + '\n') : line + '\n';
  }));
}

// excerpt shows the end of a message, where kustomize puts the cause.
const excerpt = text => text && h('code.error', text.length > 200 ? '…' + text.slice(-200).replace(/^\S{0,30} /, ' ') : text);

// lineDiff shows the lines that only one of two texts has, by their longest common subsequence.
function lineDiff(before, after) {
  const old = before.split('\n'), fresh = after.split('\n'), lines = [];
  const common = Array.from({length: old.length + 1}, () => new Uint16Array(fresh.length + 1));
  for (let i = old.length - 1; i >= 0; i--) {
    for (let j = fresh.length - 1; j >= 0; j--) {
      common[i][j] = old[i] === fresh[j] ? common[i + 1][j + 1] + 1 : Math.max(common[i + 1][j], common[i][j + 1]);
    }
  }
  for (let i = 0, j = 0; i < old.length || j < fresh.length;) {
    const sign = old[i] === fresh[j] ? ' ' : i < old.length && common[i + 1][j] >= (common[i][j + 1] ?? 0) ? '-' : '+';
    lines.push({sign, text: sign === '+' ? fresh[j] : old[i]});
    if (sign !== '+') i++;
    if (sign !== '-') j++;
  }
  return h('pre.lines', withContext(lines));
}

// withContext keeps the changed lines, and three more around each.
function withContext(lines) {
  const isNear = ({position}) => lines.slice(Math.max(0, position - 3), position + 4).some(({sign}) => sign !== ' ');
  const draw = ({sign, text}) => h(sign === ' ' ? 'span' : `span.${diffTones[sign]}`, `${sign} ${text}\n`);
  return runsOf(lines.map((line, position) => ({...line, position})), isNear).map(({key, items}) => key ? items.map(draw) : '…\n');
}
