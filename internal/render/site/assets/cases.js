// The list of cases, with its search and filters.

const verdictFilters = {
  failing: isFailure,
  'crash or hang': verdict => verdict === 'crash' || verdict === 'timeout',
  judged: verdict => verdict === 'pass' || isFailure(verdict),
  ...Object.fromEntries(Object.keys(glyphs).map(name => [name, verdict => verdict === name])),
};

function casesView(params) {
  const engine = engineNamed(params.engine);
  const hasVerdict = Object.hasOwn(verdictFilters, params.verdict) && verdictFilters[params.verdict];
  const found = search(params.q ?? '');
  const list = [...found.keys()].filter(c =>
    (!params.area || c.area === params.area) &&
    (!params.feature || c.features.includes(params.feature)) &&
    (!params.basis || (params.basis === 'counted' ? c.counts : c.basis === params.basis)) &&
    (!params.differs || c.differs) &&
    (!hasVerdict || (engine ? [engine] : columns).some(e => hasVerdict(c.on[e.index].verdict))));

  const any = (label, name, values, ...more) => choice(label, name, params[name], [['', 'any'], ...more, ...values.map(value => [value, value])]);
  const title = `${list.length} of ${count(cases.length, 'case')}`;
  return {
    title,
    content: [
      h('h1', title, params.q && h('span.muted.query', ` for “${params.q}”`)),
      h('div.filters',
        any('Area', 'area', areas),
        any('Feature', 'feature', data.features.map(f => f.name)),
        any('Basis', 'basis', Object.keys(basisMeanings), ['counted', 'documented or confirmed']),
        any('Verdict', 'verdict', Object.keys(verdictFilters)),
        any('On engine', 'engine', engines.map(e => e.name)),
        h('label.check', {title: 'Among the releases that are new enough for the case'},
          h('input', {id: 'differs', type: 'checkbox', checked: !!params.differs, onchange: event => amend({differs: event.target.checked ? '1' : ''})}),
          'Differs between releases'),
        Object.keys(params).length > 0 && h('a', {href: address('cases')}, 'Clear')),
      list.length === 0
        ? h('p.card.empty', 'No case matches. Try fewer words or filters, or paste only the last line of an error.')
        : h('div.card', listHead(engine), paged(list, c => caseRow(c, engine, found.get(c)))),
      h('p.legend', Object.keys(glyphs).map(verdict => h('span', mark(verdict), ' ', verdict))),
    ],
  };
}

const mark = (verdict, attributes = {}) => h(`span.mark.${verdict}`, attributes, glyphs[verdict]);

// stripOf lays out one item for each column, and for the chosen engine if that is a neighbour.
function stripOf(chosen, item) {
  const shown = chosen && !columns.includes(chosen) ? [...columns, chosen] : columns;
  return h('div.strip', shown.map(engine => columnCell(engine === chosen ? 'span.chosen' : 'span', engine, item(engine))));
}

function listHead(chosen) {
  const name = engine => h('span.upright', engine.name.replace('kustomize@', '').replace('@', ' '));
  return h('div.row.head', {'aria-hidden': 'true'}, h('div', 'Case'), stripOf(chosen, name));
}

function caseRow(c, chosen, error) {
  const strip = stripOf(chosen, engine => mark(c.on[engine.index].verdict, {title: `${engine.name}: ${c.on[engine.index].verdict}`}));
  strip.role = 'img';
  strip.ariaLabel = `${(chosen ?? latest).name}: ${c.on[(chosen ?? latest).index].verdict}`;
  return h('li.row', h('div', h('a.title', {href: caseAddress(c.id)}, c.title), caseFacts(c), excerpt(error)), strip);
}

const caseFacts = c => h('div.facts', h('code', c.id), h('span', c.basis), c.workaround && h('span.good', 'has a workaround'));
