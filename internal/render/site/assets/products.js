// What people run: a version of kustomize, kubectl, Argo CD or Flux, and the recorded engine that stands for it.
//
// A pick is such a choice: {spec, name, engine, product, version, kustomize}. spec is its spelling in a URL, and name
// in a sentence. It has no engine if nothing near it is recorded, and no product if it is an engine such as library.

const products = data.products ?? [];
const listedProducts = products.filter(product => !product.unlisted);
const productOf = tool => products.find(product => product.tool === tool);

const specOf = (product, version) => `${product.tool}@${product.tool === 'kubectl' ? '' : 'v'}${version}`;
const versionWords = (product, version) => product.tool === 'kustomize' ? `v${version}` : version;

// A version without a patch number stands for its latest patch.
function versionParts(version) {
  const [major, minor, patch = Infinity] = version.split('.').map(part => parseInt(part));
  return {minor: `${major}.${minor}`, patch};
}

// nearestVersion returns the product's entry for a version, or else for the next patch, or else for the last one.
function nearestVersion(product, version) {
  const {minor, patch} = versionParts(version);
  const patches = product.versions.filter(entry => versionParts(entry.version).minor === minor);
  return patches.find(entry => versionParts(entry.version).patch >= patch) ?? patches.at(-1);
}

function productPick(product, version) {
  const entry = nearestVersion(product, version), spec = specOf(product, version);
  const own = releases.find(engine => engine.name === spec);
  if (!entry && !own) return undefined;
  const isKustomizeRelease = product.tool === 'kustomize' && versionParts(version).patch !== Infinity;
  return {
    spec, product, version,
    name: `${product.name} ${versionWords(product, version)}`,
    engine: own ?? engineNamed(entry.engine),
    kustomize: own ? own.kustomize : isKustomizeRelease ? `v${version}` : entry.kustomize,
  };
}

// parseProduct reads argocd@v2.14, with or without the "v" and a patch number.
function parseProduct(spec) {
  const [, tool, version] = spec.match(/^([a-z-]+)@v?(\d+\.\d+(?:\.\d+)?)$/) ?? [];
  return productOf(tool) && productPick(productOf(tool), version);
}

const enginePick = engine => engine.release && parseProduct(engine.name) || {spec: engine.name, name: engine.name, engine};

// pickOf reads a URL's engine. It returns undefined for one that is not known.
const pickOf = spec => engineNamed(spec) ? enginePick(engineNamed(spec)) : parseProduct(spec ?? '');

// recordedVersions are the product's versions whose very kustomize is recorded. The others have no engine here.
function recordedVersions(product) {
  return product.versions.map(entry => {
    const engine = engineNamed(entry.engine);
    return {...entry, engine: engine?.kustomize === entry.kustomize ? engine : undefined};
  });
}

// speaksFor reports whether a case's result on an engine says anything of a product that the engine stands for.
// kustomize has subcommands that kubectl lacks, so on those neither can stand for the other.
const speaksFor = (c, {product, engine}) => !c.beyondBuild || !product?.buildsOnly && !outcomeOn(c, engine).notRun;

// commandWord spells a pick for --engine, which needs a patch number after kustomize and kubectl.
function commandWord(pick) {
  const tool = pick.product?.tool;
  if (!tool || pick.engine.name === pick.spec) return pick.engine.word;
  if (tool === 'kustomize') return `kustomize@${pick.kustomize}`;
  if (tool !== 'kubectl' || versionParts(pick.version).patch !== Infinity) return pick.spec;
  if (pick.engine.name.startsWith(`${pick.spec}.`)) return pick.engine.word;
  const {first} = nearestVersion(pick.product, pick.version);
  return `kubectl@${first}${first === pick.version ? '.0' : ''}`;
}

// standInNote says whose results are shown for a pick, unless they are its own.
function standInNote(pick) {
  const {product, engine, kustomize, name} = pick ?? {};
  if (!product || !engine || engine.name === pick.spec) return null;
  const ships = product.tool === 'kustomize' ? '' : `${name} ships ${kustomizeWords(kustomize)}`;
  const restrictor = product.unrestricted && ' Flux builds without the load restrictor, and these results were recorded with it on.';
  const recorded = h('code', engine.name);
  if (engine.kustomize !== kustomize) {
    return h('p.notice.stand-in', ships ? `${ships}, which` : name, ' is not recorded. The nearest recorded release, ', recorded,
      ', stands in, and may differ from it.', restrictor);
  }
  const isThatKustomize = engine.name === `kustomize@${kustomize}`;
  const whose = isThatKustomize ? ['The results are those of ', recorded, '.'] : [recorded, ' stands in, which has that kustomize.'];
  return h('p.stand-in', ships && `${ships}. `, whose, restrictor);
}

// unrecordedWords says why a URL's engine has no results.
function unrecordedWords(spec) {
  const pick = pickOf(spec);
  if (!pick) return `There are no results for ${spec}`;
  const ships = pick.product.tool === 'kustomize' ? '' : `, which ships ${kustomizeWords(pick.kustomize)}`;
  return `There are no results for ${pick.name}${ships}`;
}
