// What changes between two engines.

const effects = [
  ['regressed', 'bad', 'Right before, and wrong after.'],
  ['changed', 'warn', 'Behaviour that nothing documents, or a failure that is now another failure.'],
  ['fixed', 'good', 'Wrong before, and right after. Output that relied on the fault changes too.'],
  ['newly supported', 'good', 'The first engine lacks the feature.'],
];

function upgradeView(params) {
  const unknown = [params.from, params.to].find(name => name && !engineNamed(name));
  if (unknown) return missingView(`There are no results for ${unknown}`);
  const to = engineNamed(params.to) ?? latest;
  const from = engineNamed(params.from) ?? releases.findLast(engine => engine.name.startsWith('kustomize@v4')) ?? columns.find(engine => engine !== to) ?? to;
  const having = effect => cases.filter(c => effectOf(c, from, to) === effect);
  const pair = {from: from.name, to: to.name};

  const options = engines.map(engine => [engine.name, [engine.name, ...labels(engine)].join(' · ')]);
  const picker = (label, name, engine) => h('div', choice(label, name, engine.name, options), h('div.tags', labels(engine).map(text => h('span.tag', text))));
  const section = ([effect, tone, meaning]) => {
    const list = having(effect);
    return list.length > 0 && h('section', {'data-effect': effect},
      h('h2', h(`span.${tone}`, `${list.length} ${effect}`)), h('p.lead', meaning), h('div.card', paged(list, c => changeRow(c, from, to))));
  };
  const effectTile = ([effect, tone]) => {
    const n = having(effect).length, chosen = effect === params.only;
    const element = tile(address('upgrade', {...pair, only: chosen ? '' : effect}), n ? tone : 'muted', n, effect);
    element.ariaCurrent = String(chosen);
    return element;
  };
  const title = `From ${from.name} to ${to.name}`;
  return {
    title,
    content: [
      h('h1', title),
      h('div.pickers', picker('From', 'from', from),
        h('button', {id: 'swap', type: 'button', 'aria-label': 'Swap', onclick: () => amend({from: to.name, to: from.name})}, '⇄'), picker('To', 'to', to)),
      h('div.tiles', effects.map(effectTile)),
      h('p.lead', `${count(having('same').length, 'case')} the same, ${having('skipped').length} skipped on either side. To see what happens to your own manifests:`),
      command(`kustcheck compare . --from ${from.word} --to ${to.word}`),
      effects.filter(([effect]) => !params.only || effect === params.only).map(section),
    ],
  };
}

function changeRow(c, from, to) {
  const before = c.on[from.index], after = c.on[to.index];
  return h('li', h('details.change',
    h('summary.row',
      h('div', h('span.title', c.title), caseFacts(c), excerpt(after.errors ? after.reason : withoutHeading(after.reason))),
      h('div.shift', verdictTag(before.verdict), ' → ', verdictTag(after.verdict))),
    h('div.halves', outcomeCard(before, [from]), outcomeCard(after, [to])),
    h('p', h('a', {href: caseAddress(c.id)}, 'Open the case'))));
}

// A line of a reason that ends in a colon is only a heading.
function withoutHeading(reason) {
  return reason?.replace(/^.*:\n/, '');
}
