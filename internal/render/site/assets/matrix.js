// The matrix of the overview: conformance by release, above features or areas by release.
//
// CSS cannot stick a row to the window from inside a box that scrolls sideways. So the names are a table of their own,
// which scrolls with the other, and the other repeats them for screen readers.

function matrix(byArea, pick) {
  const rows = byArea ? areaRows() : featureRows();
  const names = h('div.names', matrixTable(h('tr', h('td.label', rowSwitch(byArea)), columns.map(engine => nameCell(engine, pick)))));
  const body = h('div.scores', matrixTable(
    h('thead', h('tr.unseen-row', h('td'), columns.map(engine => h('th', {scope: 'col'}, h('span.unseen', engine.name))))),
    h('tbody', chartRows()), h('tbody', rows), h('tbody.apart', apartRows())));
  for (const [leader, follower] of [[names, body], [body, names]]) {
    leader.addEventListener('scroll', () => follow(leader, follower));
  }
  return h('div.card.matrix', names, body);
}

// follow ignores the event that its own scrolling causes, which would stop a swipe short.
function follow(leader, follower) {
  if (leader.scrollLeft === leader.followedTo) return;
  leader.followedTo = undefined;
  follower.scrollLeft = leader.scrollLeft;
  follower.followedTo = follower.scrollLeft;
}

// showColumn scrolls a matrix that is too wide to the chosen release, or else to the latest.
function showColumn() {
  const names = document.querySelector('.names');
  if (!names) return;
  const column = names.querySelector('.chosen') ?? names.querySelectorAll('th')[columns.indexOf(latest)];
  names.scrollLeft += column.getBoundingClientRect().right - names.getBoundingClientRect().right + 8;
  follow(names, document.querySelector('.scores'));
}

// Both tables get the same widths. The first column has room for "not supported".
function matrixTable(...children) {
  const widths = columns.map((engine, i) => Math.max(i === 0 ? 58 : 39, engine.release ? 0 : Math.min(6 * engine.name.length + 8, 120)));
  const total = widths.reduce((a, b) => a + b);
  return h('table', {style: {minWidth: `calc(var(--label) + ${total}px)`}},
    h('colgroup', h('col.labels'), widths.map(width => h('col', {style: {width: `${width}px`}}))), children);
}

// columnCell sets the first engine that is not a release apart from the releases.
const columnCell = (spec, engine, ...children) =>
  h(spec + (releases.length && engine === columns[releases.length] ? '.divide' : ''), ...children);

function nameCell(engine, pick) {
  const [tool, version] = nameParts(engine);
  const href = address('cases', {engine: engine.name, basis: 'counted', verdict: 'failing'});
  const attributes = {href, title: [engine.name, ...labels(engine)].join('\n'), 'aria-label': `Failures on ${engine.name}`};
  return columnCell(engine === pick?.engine ? 'th.chosen' : 'th', engine, h('a', attributes, h('small', tool), version));
}

function rowSwitch(byArea) {
  const option = (rows, words, current) =>
    h('button', {id: `by-${words}`, type: 'button', 'aria-pressed': String(current), onclick: () => amend({rows})}, words);
  return h('span.switch', option('', 'Features', !byArea), areas.length > 0 && option('area', 'Areas', byArea));
}

const bar = s => h('span.bar', Object.entries(s).map(([verdict, n]) => n > 0 && h(`i.${verdict}`, {style: {flexGrow: n}})));

// Every bar stands for the same cases, so an old release's high percentage sits beside a short bar.
function chartRows() {
  const scores = columns.map(engine => score(counted, engine));
  const row = (spec, label, cell) =>
    h(spec, h('th.label', {scope: 'row'}, label), columns.map((engine, i) => columnCell('td', engine, cell(scores[i], engine))));
  const key = (verdict, words) => h('span.key', h(`i.swatch.${verdict}`), words);
  const anySkipped = scores.some(s => s.skipped);
  const keys = [anySkipped && key('skipped', 'skipped'), key('unsupported', 'not supported'), key('fail', 'fail'), key('pass', 'pass')];
  return [
    row('tr.chart', [h('b', count(counted.length, 'case')), keys],
      (s, engine) => h('div', {role: 'img', 'aria-label': `${engine.name}: ${scoreWords(s)}`, title: scoreWords(s)}, bar(s))),
    row('tr.figure', 'Conformance', s => h('b', conformance(s))),
    row('tr.figure.muted', 'Not supported, left out', s => s.unsupported),
    anySkipped && row('tr.figure.muted', 'Skipped, left out', s => s.skipped),
  ];
}

function featureRows() {
  return data.features.map(({name, summary, since, notSupportedBy}) => scoreRow({
    name, summary, notSupportedBy, since: since ? `since ${since}` : 'in no release',
    filter: {feature: name, basis: 'counted'}, list: counted.filter(c => c.features.includes(name)),
  }));
}

function areaRows() {
  return areas.map(area => scoreRow({name: area, filter: {area, basis: 'counted'}, list: counted.filter(c => c.area === area)}));
}

function rowLabel({name, summary, since, filter, list}) {
  return h('th.label', {scope: 'row'}, h('a', {href: address('cases', filter), title: summary ?? false},
    h('span', name), ' ', h('small', since && `${since} · `, count(list.length, 'case'))));
}

// Engines that lack the row's feature share one cell, which has room to say so.
function scoreRow(row) {
  const cells = runsOf(columns, engine => row.notSupportedBy?.includes(engine.name)).map(({key: lacks, items}) => lacks
    ? h('td', {colspan: items.length}, h(items.length > 2 ? 'span.cell.lacks' : 'span.cell.lacks.narrow', h('span', 'not supported')))
    : items.map(engine => scoreCell(row, engine)));
  return row.list.length > 0 && h('tr', rowLabel(row), cells);
}

// Cells are not tab stops, since there are over a thousand: a row's label leads to the same cases.
function scoreCell({name, filter, list}, engine) {
  const s = score(list, engine), judged = s.pass + s.fail;
  const [look, mark] = judged === 0 ? ['none', '–'] : s.fail === 0 ? ['all', '✓'] : [3 * s.fail > judged ? 'many' : 'some', `✗${s.fail}`];
  const words = `${name} on ${engine.name}: ${scoreWords(s)}`;
  const href = address('cases', {...filter, engine: engine.name, verdict: s.fail ? 'failing' : ''});
  return columnCell('td', engine, h(`a.cell.${look}`, {href, title: words, 'aria-label': words, tabindex: -1}, mark,
    judged > 0 && judged < list.length && h('i.unsupported', {style: {width: `${100 * (1 - judged / list.length)}%`}})));
}

function apartRows() {
  const names = {requested: 'Wishes met', observed: 'Undocumented, as pinned', proposed: 'Proposals met'};
  const rows = Object.entries(names).map(([basis, name]) => {
    const list = cases.filter(c => c.basis === basis);
    const cell = engine => columnCell('td', engine,
      h('a.cell', {href: address('cases', {basis, engine: engine.name, verdict: 'pass'}), tabindex: -1}, score(list, engine).pass));
    return list.length > 0 && h('tr', rowLabel({name, summary: `The ${basis} cases`, filter: {basis}, list}), columns.map(cell));
  }).filter(Boolean);
  return rows.length > 0 && [h('tr', h('th.label', 'Not counted'), h('td', {colspan: columns.length})), rows];
}
