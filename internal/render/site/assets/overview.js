// The opening view: the headlines of one release, and the matrix of all.

const overviewRules = {engine: recordedEngine, rows: oneOf(['feature', 'area'], 'kind of row')};

const aboutTheCorpus = [
  'Conformance is the share of passes among passes and failures.',
  'The corpus seeks out faults, so it says how releases compare, not how often a build goes wrong.',
  'Verdicts come from running each engine; bases and expectations are model-labelled from the sources that each case cites.',
  '“Since” is the first kustomize with a feature, where v2.0.3 also stands for anything older.',
  'library is the kustomize Go library as linked into kustcheck, and reference is that library with kustcheck’s extensions.',
].join(' ');

function overviewView(params) {
  const pick = pickOf(params.engine);
  const subject = releases.length > 1 ? 'What each kustomize release gets right' : 'Conformance to kustomize';
  const ran = releases.length > 0 ? count(releases.length, 'real release') : count(columns.length, 'engine');
  return {
    title: subject,
    content: [
      h('div.heading',
        h('div', h('h1', subject),
          h('p.lead', `${count(cases.length, 'case')} on ${ran}. `,
            `Conformance counts only the ${counted.length} that are documented or confirmed.`)),
        columns.length > 1 && picker({label: 'You run', name: 'engine', pick: pick ?? enginePick(latest), others: otherColumns})),
      standInNote(pick),
      gateSection(),
      headlines(pick ?? enginePick(latest)),
      matrixLegend(),
      matrix(params.rows === 'area', pick),
      neighbourSection(),
      data.builtin && h('p.about', aboutTheCorpus),
    ],
  };
}

function gateSection() {
  const {gate} = data;
  if (!gate) return null;
  const departure = d => h('li', fold('details', `${d.kind} ${d.case} ${d.engine}`,
    h('summary', h('b', d.kind), ' ', h('code', d.case), d.engine && ` on ${d.engine}`),
    () => [
      listing(d.detail), d.command && command(d.command),
      caseWithID.has(d.case) && h('p', h('a', {href: caseAddress(d.case, pickOf(d.engine))}, caseWithID.get(d.case).title)),
    ]));
  return h(`section.card.gate.${gate.ok ? 'pass' : 'fail'}`, h('p', h('b', gate.summary)),
    gate.departures && paged(gate.departures, departure));
}

function headlines(pick) {
  const s = score(counted, pick.engine), engine = pick.spec;
  const crashing = cases.filter(c => verdictFilters['crash or hang'](verdictOn(c, pick.engine))).length;
  const differing = cases.filter(c => c.differs).length;
  const leftOut = s.unsupported + s.skipped;
  return h('div.tiles',
    tile(address('cases', {engine, basis: 'counted'}), 'ink', conformance(s),
      `conformance of ${pick.name}`, leftOut > 0 && `, ${leftOut} left out`),
    tile(address('cases', {engine, basis: 'counted', verdict: 'failing'}), s.fail ? 'bad' : 'ink', s.fail,
      'documented or confirmed cases fail on it'),
    tile(address('cases', {engine, verdict: 'crash or hang'}), crashing ? 'bad' : 'ink', crashing, 'cases crash or hang it'),
    columns.length > 1 && tile(address('cases', {differs: '1'}), 'ink', differing, 'cases differ between releases'));
}

function matrixLegend() {
  return h('p.legend',
    h('span', h('b.good', '✓'), ' every case that applies passes'),
    h('span', h('b.bad', '✗2'), ' two fail, crash or hang; red if over a third'),
    h('span', h('b', '–'), ' none applies'),
    h('span', h('i.swatch.unsupported'), ' share that needs a newer feature, or is skipped'));
}

function neighbourSection() {
  const card = engine => {
    const {pass, fail} = score(cases, engine);
    return tile(address('cases', {engine: engine.name}), 'ink', `${pass} of ${pass + fail}`,
      'cases pass on ', h('code', engine.name), neighbourWords(engine));
  };
  const running = neighbours.filter(engine => cases.some(c => canRun(c, engine)));
  return running.length > 0 && [
    h('h2', 'Neighbours'),
    h('p.lead', 'Other projects’ own code, on the cases of any basis that it can run.'),
    h('div.tiles', running.map(card)),
  ];
}
