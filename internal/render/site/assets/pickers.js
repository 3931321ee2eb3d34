// Choosing a product and its version.

// picker binds two lists to one parameter of the URL. The second has the parameter's name as its ID.
// others are the engines to offer that are no releases. none words the empty choice, if there may be one.
function picker({label, name, pick, others, none}) {
  const groups = pickerGroups(pick, others);
  const chosen = groups.find(group => group.options.some(([spec]) => spec === pick?.spec));
  const choose = spec => amend({[name]: spec});
  if (groups.length === 1) return choice(label, name, pick?.spec ?? '', [...none ? [['', none]] : [], ...groups[0].options]);
  const chooseGroup = key => choose(key && counterpart(groups.find(group => group.key === key), pick));
  const groupOptions = [...none ? [['', none]] : [], ...groups.map(group => [group.key, group.name])];
  return h('div.picker', {role: 'group', 'aria-label': label},
    choice(label, `${name}-product`, chosen?.key ?? '', groupOptions, chooseGroup),
    choice(chosen?.key === 'other' ? 'Engine' : 'Version', name, pick?.spec, chosen?.options ?? []));
}

// pickerGroups always offers the current pick, which a URL may have named though no list holds it.
function pickerGroups(pick, others) {
  const ofProduct = product => ({key: product.tool, name: product.name, options: versionOptions(product, pick)});
  const otherEngines = engines.filter(engine => others.includes(engine) || engine === pick?.engine && !pick.product);
  return [
    ...products.filter(product => !product.unlisted || product === pick?.product).map(ofProduct),
    {key: 'other', name: 'other engines', options: otherEngines.map(engine => [engine.name, engine.name])},
  ].filter(group => group.options.length > 0);
}

// versionOptions lists the versions that have results, newest first.
function versionOptions(product, pick) {
  const entries = product.versions.filter(entry => entry.engine);
  const unreached = releases.filter(engine => !entries.some(entry => entry.engine === engine.name)).map(enginePick);
  const further = [...unreached, pick].filter(other => other?.product === product).map(other => other.version);
  const versions = [...new Set([...entries.map(entry => entry.version), ...further])];
  const text = version => {
    const first = entries.find(entry => entry.version === version)?.first ?? version;
    return versionWords(product, version) + (first === version ? '' : ` (from ${first})`);
  };
  const sortKey = version => `${versionParts(version).minor}.${versionParts(version).patch}`;
  versions.sort((a, b) => sortKey(b).localeCompare(sortKey(a), 'en', {numeric: true}));
  return versions.map(version => [specOf(product, version), text(version)]);
}

// counterpart returns the group's newest version whose kustomize is no newer than the pick's, or else its oldest.
function counterpart(group, pick) {
  const specs = group.options.map(([spec]) => spec);
  if (!pick?.product || group.key === 'other') return specs[0];
  return specs.find(spec => pickOf(spec).kustomize?.localeCompare(pick.kustomize, 'en', {numeric: true}) <= 0) ?? specs.at(-1);
}

const otherColumns = columns.filter(engine => !enginePick(engine).product);
