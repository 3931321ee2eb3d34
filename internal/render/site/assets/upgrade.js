// What changes between two versions.

const breakage = {
  name: 'stopped building', tone: 'bad',
  meaning: 'These built before, and now end in an error, a crash or a hang, whether or not that is right.',
};
const effects = [
  {name: 'regressed', tone: 'bad', meaning: 'Right before, and wrong after.'},
  {name: 'changed', tone: 'warn', meaning: 'Behaviour that nothing documents, or a failure that is now another failure.'},
  {name: 'fixed', tone: 'good', meaning: 'Wrong before, and right after. Output that relied on the fault changes too.'},
  {name: 'newly supported', tone: 'good', meaning: 'The first version lacks the feature.'},
];

// An engine without results is no filter to ignore: the view would answer another question.
const upgradeRules = {from: anyText, to: anyText, only: oneOf([breakage, ...effects].map(({name}) => name), 'effect')};

// shareCases reports whether there is a case that both engines ran.
const shareCases = (a, b) => cases.some(c => !outcomeOn(c, a).notRun && !outcomeOn(c, b).notRun);

// upgradePicks goes by default from the last kustomize v4 to the newest version of the same product.
function upgradePicks(params) {
  const side = (spec, other) => buildingPick(spec, engine => shareCases(engine, pickOf(other)?.engine ?? latest));
  const from = side(params.from, params.to), newest = from?.product?.versions.findLast(entry => entry.engine);
  const to = side(params.to, params.from) ?? (newest ? productPick(from.product, newest.version) : enginePick(latest));
  const older = releases.findLast(engine => engine.name.startsWith('kustomize@v4')) ?? columns.find(engine => engine !== to.engine);
  return {from: from ?? enginePick(older ?? latest), to};
}

function upgradeView(params) {
  const ifRecorded = spec => pickOf(spec)?.engine && spec;
  const unknown = [params.from, params.to].find(spec => spec && !ifRecorded(spec));
  const {from, to} = upgradePicks({from: ifRecorded(params.from), to: ifRecorded(params.to)});
  const instead = h('a', {href: address('upgrade', {from: from.spec, to: to.spec})}, `${from.name} to ${to.name}`);
  const title = unknown ? unrecordedWords(unknown) : `From ${from.name} to ${to.name}`;
  return {
    title,
    settled: {from: from.spec, to: to.spec},
    content: [
      h('h1', title),
      upgradePickers(from, to),
      unknown ? h('p', 'Choose among the versions that have results, or see ', instead, '.') : comparison(from, to, params.only),
    ],
  };
}

function upgradePickers(from, to) {
  const others = [...otherColumns, ...neighbours.filter(engine => shareCases(engine, latest))];
  const side = (label, name, pick) => h('div', picker({label, name, pick, others}), standInNote(pick),
    pick.engine.name === pick.spec && h('div.tags', labels(pick.engine).map(text => h('span.tag', text))));
  return h('div.pickers', side('From', 'from', from),
    h('button', {id: 'swap', type: 'button', 'aria-label': 'Swap', onclick: () => amend({from: to.spec, to: from.spec})}, '⇄'),
    side('To', 'to', to));
}

function comparison(from, to, only) {
  const pair = {from: from.spec, to: to.spec};
  const changes = cases.filter(c => speaksFor(c, from) && speaksFor(c, to)).map(c => {
    const effect = effectOf(c, from.engine, to.engine);
    return {c, effect, breaks: stopsBuilding(outcomeOn(c, from.engine), outcomeOn(c, to.engine))};
  });
  const having = name => changes.filter(change => name === breakage.name ? change.breaks : change.effect === name);
  const effectTile = ({name, tone}) => {
    const list = having(name), broken = name === breakage.name ? 0 : list.filter(change => change.breaks).length;
    const element = tile(address('upgrade', {...pair, only: name === only ? '' : name}), list.length ? tone : 'muted', list.length,
      name, broken > 0 && `; ${broken} of them stopped building`);
    element.ariaCurrent = String(name === only);
    return element;
  };
  return [
    ['from', 'to'].map((side, i) => neighbourNote([from, to][i], spec => address('upgrade', {...pair, [side]: spec}))),
    from.engine === to.engine && from.spec !== to.spec && sameEngineNote(from, to),
    h('div.tiles', [breakage, ...effects].map(effectTile)),
    h('p.lead', `${count(having('same').length, 'case')} the same, ${having('skipped').length} skipped on either side. `,
      'To see what happens to your own manifests:'),
    command(`kustcheck compare . --from ${commandWord(from)} --to ${commandWord(to)}`),
    changeSections(only ? having(only) : changes, from, to),
  ];
}

function sameEngineNote(from, to) {
  if (from.kustomize === to.kustomize) return notice(`Both have ${kustomizeWords(from.kustomize)}, so the same results stand for both.`);
  return notice(h('code', from.engine.name), ' stands for both, so what differs between them is not recorded.');
}

// Each change is listed once: first if it no longer builds, and otherwise under its effect.
function changeSections(changes, from, to) {
  const broken = changes.filter(change => change.breaks);
  const section = ({name, tone, meaning}, list) => list.length > 0 && h('section', {'data-effect': name},
    h('h2', h(`span.${tone}`, `${list.length} ${broken.some(change => change.effect === name) ? 'more ' : ''}${name}`)),
    h('p.lead', meaning), h('div.card', paged(list, change => changeRow(change, from, to))));
  return [
    section(breakage, broken),
    effects.map(effect => section(effect, changes.filter(change => !change.breaks && change.effect === effect.name))),
  ];
}

function changeRow({c, breaks}, from, to) {
  const before = outcomeOn(c, from.engine), after = outcomeOn(c, to.engine);
  const {error} = responseOf(after, to.engine);
  const remark = breaks && after.verdict === 'pass' && h('span', 'the case allows the error');
  const onlyOutput = before.built && after.built && before.verdict === after.verdict && before.reason === after.reason;
  const summary = h('summary.row',
    h('div', h('span.title', c.title), caseFacts(c, remark, onlyOutput && h('span', 'the output changes')),
      excerpt(error ?? withoutHeading(after.reason))),
    h('div.shift', verdictTag(before.verdict), ' → ', verdictTag(after.verdict)));
  return h('li', fold('details.change', c.id, summary, () => [
    h('div.halves', outcomeCard(c, [from.engine], from), outcomeCard(c, [to.engine], to)),
    onlyOutput && lineDiff(responseOf(before, from.engine).output ?? '', responseOf(after, to.engine).output ?? ''),
    h('p', h('a', {href: caseAddress(c.id, to)}, 'Open the case')),
  ]));
}

// A line of a reason that ends in a colon is only a heading.
const withoutHeading = reason => reason?.replace(/^.*:\n/, '');
