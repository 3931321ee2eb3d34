// What engines did on a case, as cards. Each error and output is labelled with an engine that printed just that.

// outcomeCards puts the chosen engine's group first, then the newest release's, and the groups that say nothing last.
function outcomeCards(c, among, pick) {
  const rank = ({outcome, members}) => {
    if (members.includes(pick?.engine)) return engines.length;
    return isJudged(outcome.verdict) ? members.findLast(engine => engine.release)?.index ?? -1 : -2;
  };
  return c.outcomes.map(outcome => ({outcome, members: among.filter(engine => c.on[engine.index] === outcome)}))
    .filter(({members}) => members.length > 0).sort((a, b) => rank(b) - rank(a))
    .map(({outcome, members}) => outcomeCard(c, members, members.includes(pick?.engine) ? pick : enginePick(speakerOf(members))));
}

const speakerOf = members => members.findLast(engine => engine.release) ?? members[0];

// recordedName adds whose results they are, if not the pick's own.
const recordedName = pick => pick.engine.name === pick.spec ? pick.spec : `${pick.name} (recorded on ${pick.engine.name})`;

// outcomeCard shows what pick printed. It is one of the members, which all have the same outcome.
function outcomeCard(c, members, pick) {
  const outcome = outcomeOn(c, pick.engine), {error, output} = responseOf(outcome, pick.engine);
  const folded = (summary, text) => fold('details', `${c.id} ${summary}`, h('summary', summary), () => h('pre', text));
  const reason = outcome.endsInError ? outcome.reason?.replace(/\s*(error: )?$/, '') : outcome.reason;
  const otherErrors = new Set(members.map(engine => responseOf(outcome, engine).error).filter(other => other && other !== error));
  return h('div.card.outcome',
    h('div.tags', verdictTag(outcome.verdict), memberNames(members)),
    reason && (outcome.built ? listing(reason) : h('pre', reason)),
    error && [h('p.caption', `Error from ${recordedName(pick)}`), h('pre.message', error)],
    otherErrors.size > 0 && folded(`${count(otherErrors.size, 'other wording')} than that of ${pick.name}`, [...otherErrors].join('\n\n')),
    output && folded(`Output of ${recordedName(pick)}`, output));
}

// memberNames shortens three or more releases in a row to the first and the last.
function memberNames(members) {
  const name = engine => h('code', {title: labels(engine).join('\n')}, engine.name);
  const inRow = runsOf(releases, engine => members.includes(engine)).filter(({key}) => key)
    .map(({items}) => items.length > 2 ? h('span.muted', name(items[0]), ' to ', name(items.at(-1))) : items.map(name));
  return [inRow, members.filter(engine => !engine.release).map(name)];
}
