// The opening view: conformance by release, above features by release.

function overviewView(params) {
  const byArea = params.rows === 'area';
  const subject = releases.length > 1 ? 'What each kustomize release gets right' : 'Conformance to kustomize';
  return {
    title: subject,
    content: [
      h('h1', subject),
      h('p.lead', `${count(cases.length, 'case')} on ${count(releases.length || columns.length, releases.length ? 'real release' : 'engine')}. `,
        `Conformance counts only the ${counted.length} that are documented or confirmed.`),
      gateSection(),
      headlines(),
      h('div.card.matrix', h('table',
        h('thead', chartRows(), h('tr.names', h('td.label', rowSwitch(byArea)), columns.map(engine => columnCell('th', engine, engineLink(engine))))),
        h('tbody', byArea ? areaRows() : featureRows()),
        h('tbody.apart', apartRows()))),
      h('p.legend',
        h('span', h('b.good', '✓'), ' every case that applies passes'), h('span', h('b.bad', '✗2'), ' two fail, crash or hang; red if over a third'),
        h('span', h('b', '–'), ' none applies'), h('span', h('i.swatch.unsupported'), ' share that is skipped, or that the release has no support for')),
      neighbourSection(),
      data.builtin && h('p.about', 'Conformance is the share of passes among passes and failures. The corpus seeks out faults, so it says how releases compare, ',
        'not how often a build goes wrong. Verdicts come from running each engine; bases and expectations are model-labelled from the sources that each case cites. ',
        'library is the kustomize Go library as linked into kustcheck, and reference is that library with kustcheck’s extensions.'),
    ],
  };
}

// fitMatrix lets a matrix that is too wide scroll, from the latest release. One that fits does not,
// so that its names can stick to the top of the window.
function fitMatrix() {
  const matrix = document.querySelector('.matrix');
  if (!matrix || matrix.classList.contains('wide') || matrix.scrollWidth <= matrix.clientWidth) return;
  matrix.classList.add('wide');
  const column = matrix.querySelectorAll('.names th')[columns.indexOf(latest)];
  matrix.scrollLeft = column.getBoundingClientRect().right - matrix.getBoundingClientRect().right + 8;
}

function gateSection() {
  const {gate} = data;
  if (!gate) return null;
  const departure = d => h('li', h('details',
    h('summary', h('b', d.kind), ' ', h('code', d.case), d.engine && ` on ${d.engine}`),
    listing(d.detail), d.command && command(d.command),
    caseWithID.has(d.case) && h('p', h('a', {href: caseAddress(d.case)}, caseWithID.get(d.case).title))));
  return h(`section.card.gate.${gate.ok ? 'pass' : 'fail'}`, h('p', h('b', gate.summary)), gate.departures && paged(gate.departures, departure));
}

function headlines() {
  const s = score(counted, latest), engine = latest.name;
  const crashing = cases.filter(c => verdictFilters['crash or hang'](c.on[latest.index].verdict)).length;
  const leftOut = s.unsupported + s.skipped;
  return h('div.tiles',
    tile(address('cases', {engine, basis: 'counted'}), 'ink', conformance(s), `conformance of ${engine}`, leftOut > 0 && `, ${leftOut} left out`),
    tile(address('cases', {engine, basis: 'counted', verdict: 'failing'}), s.fail ? 'bad' : 'ink', s.fail, 'documented or confirmed cases fail on it'),
    tile(address('cases', {engine, verdict: 'crash or hang'}), crashing ? 'bad' : 'ink', crashing, 'cases crash or hang it'),
    columns.length > 1 && tile(address('cases', {differs: '1'}), 'ink', cases.filter(c => c.differs).length, 'cases differ between releases'));
}

// columnCell sets the first engine that is not a release apart from the releases.
const columnCell = (spec, engine, ...children) => h(spec + (releases.length && engine === columns[releases.length] ? '.divide' : ''), ...children);

function engineLink(engine) {
  const [tool, version] = nameParts(engine);
  const href = address('cases', {engine: engine.name, basis: 'counted', verdict: 'failing'});
  return h('a', {href, title: [engine.name, ...labels(engine)].join('\n')}, h('small', tool), version);
}

const bar = s => h('span.bar', Object.entries(s).map(([verdict, n]) => n > 0 && h(`i.${verdict}`, {style: {flexGrow: n}})));

// Every bar stands for the same cases, so an old release's high percentage sits beside a short bar.
function chartRows() {
  const scores = columns.map(engine => score(counted, engine));
  const row = (spec, label, cell) => h(spec, h('th.label', {scope: 'row'}, label), columns.map((engine, i) => columnCell('td', engine, cell(scores[i], engine))));
  const key = (verdict, words) => h('span.key', h(`i.swatch.${verdict}`), words);
  const anySkipped = scores.some(s => s.skipped);
  return [
    row('tr.chart', [h('b', count(counted.length, 'case')), anySkipped && key('skipped', 'skipped'), key('unsupported', 'unsupported'), key('fail', 'fail'), key('pass', 'pass')],
      (s, engine) => h('div', {role: 'img', 'aria-label': `${engine.name}: ${scoreWords(s)}`, title: scoreWords(s)}, bar(s))),
    row('tr.figure', 'Conformance', s => h('b', conformance(s))),
    row('tr.figure.muted', 'Unsupported, left out', s => s.unsupported),
    anySkipped && row('tr.figure.muted', 'Skipped, left out', s => s.skipped),
  ];
}

function rowSwitch(byArea) {
  const option = (rows, words, current) => h('button', {id: `by-${words}`, type: 'button', 'aria-pressed': String(current), onclick: () => amend({rows})}, words);
  return h('span.switch', option('', 'Features', !byArea), areas.length > 0 && option('area', 'Areas', byArea));
}

function featureRows() {
  return data.features.map(({name, summary, since}) =>
    scoreRow(name, `${summary}${since ? `, since ${since}` : ''}`, {feature: name}, counted.filter(c => c.features.includes(name))));
}

const areaRows = () => areas.map(area => scoreRow(area, '', {area}, counted.filter(c => c.area === area)));

function rowLabel(name, title, filter, list) {
  return h('th.label', {scope: 'row'}, h('a', {href: address('cases', filter), title}, h('span', name), h('small', list.length)));
}

// Cells are not tab stops, since there are over a thousand: a row's label leads to the same cases.
function scoreRow(name, title, filter, list) {
  const cell = engine => {
    const s = score(list, engine), judged = s.pass + s.fail;
    const [look, mark] = judged === 0 ? ['none', '–'] : s.fail === 0 ? ['all', '✓'] : [3 * s.fail > judged ? 'many' : 'some', `✗${s.fail}`];
    const words = `${name} on ${engine.name}: ${scoreWords(s)}`;
    const href = address('cases', {...filter, basis: 'counted', engine: engine.name, verdict: s.fail ? 'failing' : ''});
    return columnCell('td', engine, h(`a.cell.${look}`, {href, title: words, 'aria-label': words, tabindex: -1}, mark,
      judged > 0 && judged < list.length && h('i.unsupported', {style: {width: `${100 * (1 - judged / list.length)}%`}})));
  };
  return list.length > 0 && h('tr', rowLabel(name, title, {...filter, basis: 'counted'}, list), columns.map(cell));
}

function apartRows() {
  const rows = [['requested', 'Wishes met'], ['observed', 'Undocumented, as pinned']].map(([basis, name]) => {
    const list = cases.filter(c => c.basis === basis);
    const cell = engine => columnCell('td', engine,
      h('a.cell', {href: address('cases', {basis, engine: engine.name, verdict: 'pass'}), tabindex: -1}, score(list, engine).pass));
    return list.length > 0 && h('tr', rowLabel(name, `The ${basis} cases`, {basis}, list), columns.map(cell));
  }).filter(Boolean);
  return rows.length > 0 && [h('tr', h('th.label', 'Not counted'), h('td', {colspan: columns.length})), rows];
}

function neighbourSection() {
  const card = engine => {
    const {pass, fail} = score(cases, engine);
    return tile(address('cases', {engine: engine.name, verdict: 'judged'}), 'ink', `${pass} of ${pass + fail}`,
      'cases pass on ', h('code', engine.name), `; ${cases.length - pass - fail} do not apply or were not run`);
  };
  return neighbours.length > 0 && [
    h('h2', 'Neighbours'),
    h('p.lead', 'Other projects’ own code, on the cases of any basis that it has an operation for.'),
    h('div.tiles', neighbours.map(card)),
  ];
}
