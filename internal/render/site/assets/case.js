// One case: what each group of releases does, beside the inputs and the expectation.

const basisMeanings = {
  documented: 'The docs or an RFC say so. Counts toward conformance.',
  confirmed: 'Maintainers agreed or fixed it, or the alternative is a crash or a hang. Counts toward conformance.',
  requested: 'A reporter’s wish. Does not count toward conformance.',
  observed: 'Undocumented, and pinned to notice a change. Does not count toward conformance.',
};

function caseView(id) {
  const c = caseWithID.get(id);
  if (!c) return missingView(`There is no case ${id}`);
  const file = ({name, text}) => h('figure.file', h('figcaption', name), h('pre', text || h('i.muted', 'empty')));
  const failing = columns.findLast(engine => engine.release && isFailure(c.on[engine.index].verdict));
  const workaround = caseWithID.get(c.workaround);
  return {
    title: c.title,
    content: [
      h('p.crumbs', h('a', {href: address('cases', {area: c.area})}, c.area || 'cases'), ' / ', h('code', c.id.slice(c.area && c.area.length + 1))),
      h('h1', c.title),
      h('p.lead', h('span.tag', c.basis), ' ', basisMeanings[c.basis]),
      c.note && h('p.note', c.note),
      h('div.timeline', columns.map(engine => {
        const {verdict} = c.on[engine.index], [tool, version] = nameParts(engine);
        return h(`div.${verdict}`, {title: [`${engine.name}: ${verdict}`, ...labels(engine)].join('\n')}, h('small', tool), version, h('b', glyphs[verdict]));
      })),
      h('div.halves',
        h('section',
          c.workaround && [h('h2', 'Workaround'), h('p.card.workaround', workaround ? h('a', {href: caseAddress(workaround.id)}, workaround.title) : h('code', c.workaround))],
          h('h2', 'What releases do'), outcomeCards(c, columns),
          neighbours.length > 0 && [h('h2', 'Neighbours'), outcomeCards(c, neighbours)],
          h('h2', 'Reproduce'), command(`kustcheck run --verbose --engine ${(failing ?? latest).word} ${c.flags}`),
          c.sources.length > 0 && [h('h2', 'Sources'), h('ul.sources', c.sources.map(({text, url}) => h('li', url ? h('a', {href: url}, text) : text)))],
          c.features.length > 0 && [h('h2', 'Features'), h('div.tags', c.features.map(feature => h('a.tag', {href: address('cases', {feature})}, feature)))]),
        h('section',
          h('h2', 'Inputs'), c.setup && file({name: 'How they are run', text: c.setup}), c.inputs?.map(file),
          h('h2', 'Expectation'), h('ul.claims', c.expects?.map(claim => h('li', claim))), c.wanted?.map(file))),
    ],
  };
}

// outcomeCards puts the newest release's group first, and the groups that say nothing last.
function outcomeCards(c, among) {
  const rank = ({outcome, members}) => verdictFilters.judged(outcome.verdict) ? members.findLast(engine => engine.release)?.index ?? -1 : -2;
  return c.outcomes.map(outcome => ({outcome, members: among.filter(engine => c.on[engine.index] === outcome)}))
    .filter(({members}) => members.length > 0).sort((a, b) => rank(b) - rank(a))
    .map(({outcome, members}) => outcomeCard(outcome, members));
}

function outcomeCard(outcome, members) {
  const {verdict, reason, errors, output} = outcome;
  const folded = (summary, text) => h('details', h('summary', summary), h('pre', text));
  return h('div.card.outcome',
    h('div.tags', verdictTag(verdict), members.map(engine => h('code', {title: labels(engine).join('\n')}, engine.name))),
    reason && listing(reason),
    !reason && errors && folded(`The error, in ${count(errors.length, 'wording')} across engines that pass`, errors.join('\n\n')),
    output && folded(`Output of ${engines[outcome.engines.at(-1)].name}`, output));
}

const missingView = title => ({title, content: [h('h1', title), h('p', h('a', {href: address('cases')}, 'See all cases'))]});
