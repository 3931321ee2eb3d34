// A case in words: which versions it affects, which fixed it, and where its workaround works.
// Only versions whose very kustomize is recorded have a say. Any other ends a range.

// standing is pass, fail, unsupported or skipped.
function standing(c, engine) {
  if (!engine) return 'skipped';
  return isFailure(verdictOn(c, engine)) ? 'fail' : verdictOn(c, engine);
}

const versionsWithASay = (c, product) => recordedVersions(product)
  .map(entry => entry.engine && speaksFor(c, {product, engine: entry.engine}) ? entry : {...entry, engine: undefined});

// ranges words the versions that a test holds for, product by product: "kubectl 1.21 to 1.24 and 1.27".
function ranges(c, holds) {
  return listedProducts.flatMap(product => {
    const range = ({items}) => {
      const first = versionWords(product, items[0].first), last = versionWords(product, items.at(-1).version);
      return items.length > 1 ? `${first} to ${last}` : first;
    };
    const found = runsOf(versionsWithASay(c, product), ({engine}) => !!engine && holds(engine)).filter(({key}) => key);
    return found.length > 0 ? `${product.name} ${inWords(found.map(range))}` : [];
  }).join('; ');
}

// releasesWhere falls back on the releases' own names, for one that no product's version leads to.
const releasesWhere = (c, holds) =>
  ranges(c, holds) || releases.filter(engine => speaksFor(c, {engine}) && holds(engine)).map(engine => engine.name).join(', ');

// historyOf splits a product's recorded versions into runs that pass and runs that fail.
function historyOf(c, product) {
  const judged = versionsWithASay(c, product).filter(({engine}) => ['pass', 'fail'].includes(standing(c, engine)));
  return runsOf(judged, ({engine}) => standing(c, engine));
}

// fixWords names the first kustomize that passes after a failure, and the first of each other product that has a fix.
function fixWords(c) {
  const [kustomize, ...shippers] = listedProducts.filter(product => !c.beyondBuild || !product.buildsOnly);
  const history = historyOf(c, kustomize), firstOf = run => versionWords(kustomize, run.items[0].first);
  const turns = history.slice(history.findIndex(run => run.key === 'fail') + 1);
  if (history.every(run => run.key === 'pass')) return 'No recorded release of kustomize itself is affected.';
  if (turns.length === 0) return `Not as of kustomize ${versionWords(kustomize, history.at(-1).items.at(-1).version)}.`;
  const later = turns.slice(1).map(run => `${run.key === 'fail' ? 'back in' : 'fixed again in'} ${firstOf(run)}`);
  const words = [`First in kustomize ${firstOf(turns[0])}`, ...later].join(', ') + '.';
  return history.at(-1).key === 'pass' ? `${words} ${shippedWords(c, shippers, history.at(-1).items[0].kustomize)}` : words;
}

function shippedWords(c, shippers, fixed) {
  const having = [], lacking = [];
  for (const product of shippers) {
    const history = historyOf(c, product), last = history.at(-1);
    const hasFix = entry => history.length > 1 || entry.kustomize.localeCompare(fixed, 'en', {numeric: true}) >= 0;
    const first = last?.key === 'pass' && last.items.find(hasFix);
    if (first) having.push(`${product.name} ${first.first}`);
    else lacking.push(product.name);
  }
  return [
    having.length > 0 && `It reached ${inWords(having)}.`,
    lacking.length > 0 && `No recorded ${inWords(lacking).replace(' and ', ' or ')} has it.`,
  ].filter(Boolean).join(' ');
}

// workaroundWords tries the workaround on the releases that need it: those that do not pass the case.
function workaroundWords(c, workaround) {
  const needs = engine => ['fail', 'unsupported'].includes(standing(c, engine));
  const works = engine => needs(engine) && standing(workaround, engine) === 'pass';
  const misses = engine => needs(engine) && !works(engine);
  if (!releases.some(needs)) return '';
  if (!releases.some(works)) return 'It passes on no recorded release that needs it.';
  if (!releases.some(misses)) return `It works on every release that needs it: ${releasesWhere(c, works)}.`;
  return `It works on ${releasesWhere(c, works)}. It does not pass on ${releasesWhere(c, misses)}.`;
}

function workaroundLine(c, pick) {
  const workaround = caseWithID.get(c.workaround);
  if (!workaround) return h('code', c.workaround);
  return [h('a', {href: caseAddress(workaround.id, pick)}, workaround.title), '. ', workaroundWords(c, workaround),
    c.workaroundDiffers && [' ', c.workaroundDiffers]];
}

// affectedList has a line for each thing that there is to say.
function affectedList(c, pick) {
  const where = wanted => releasesWhere(c, engine => standing(c, engine) === wanted);
  const anyJudged = releases.some(engine => isJudged(verdictOn(c, engine)));
  const line = (spec, term, ...words) => h(spec, h('dt', term), h('dd', words));
  // An observed case has no right side, so nothing about it is a fault or a fix.
  const lines = c.basis === 'observed' ? [
    where('pass') && line('div.pinned', 'As pinned', where('pass'), '.'),
    where('fail') && line('div.affected', 'Otherwise', where('fail'), '.'),
  ] : [
    anyJudged && line('div.affected', 'Affected', where('fail') || 'No recorded release', '.'),
    where('fail') && line('div.fixed', 'Fixed', fixWords(c)),
  ];
  lines.push(
    where('unsupported') && line('div.lacking', 'Not supported', releases.every(engine => standing(c, engine) === 'unsupported')
      ? 'By any recorded release' : where('unsupported'), '.'),
    where('skipped') && line('div.unknown', 'Not run', where('skipped'), '.'),
    c.workaround && line('div.workaround', 'Workaround', workaroundLine(c, pick)));
  return lines.some(Boolean) && h('div.card.in-words', h('dl.summary', lines),
    h('p.caption', 'By the recorded releases below. A product’s version counts if its kustomize is among them.'));
}

// yourWords says what a case means for the reader's version.
function yourWords(c, pick) {
  if (!canRun(c, pick.engine)) return `${pick.name}${neighbourWords(pick.engine)}: this case does not apply to it.`;
  if (c.beyondBuild && pick.product?.buildsOnly) return `${pick.name} only builds, without exec functions: this case does not apply to it.`;
  const state = standing(c, speaksFor(c, pick) || !pick.product ? pick.engine : undefined), workaround = caseWithID.get(c.workaround);
  const [pass, fail] = c.basis === 'observed' ? ['does as pinned', 'does otherwise'] : ['is not affected', 'is affected'];
  const words = {pass, fail, unsupported: 'lacks a feature that this case needs', skipped: 'was not run on this case'}[state];
  const needsWorkaround = workaround && (state === 'fail' || state === 'unsupported');
  const works = needsWorkaround && standing(workaround, pick.engine) === 'pass';
  return `${pick.name} ${words}.${needsWorkaround ? ` The workaround ${works ? 'works' : 'does not pass'} there.` : ''}`;
}
