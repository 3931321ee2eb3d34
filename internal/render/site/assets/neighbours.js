// Neighbours are other projects' own code. Their names, such as argocd@v3.2.12, could pass for those of whole products.

const neighbourParts = new Map([
  ['argocd', 'Argo CD’s diff code'], ['flux', 'Flux’s kustomize library'], ['apply-setters', 'a kpt function'],
]);

// neighbourWords follows a neighbour's name.
function neighbourWords(engine) {
  const part = neighbourParts.get(engine.name.split('@')[0]);
  return part ? `, ${part}` : '';
}

// neighbourNote says that a view leaves out what a neighbour cannot run. linkTo leads to the product of the same name.
function neighbourNote(pick, linkTo) {
  if (!pick?.engine.neighbour) return null;
  const product = parseProduct(pick.spec), minor = product?.engine && productPick(product.product, versionParts(product.version).minor);
  return notice(h('code', pick.name), neighbourWords(pick.engine), neighbourWords(pick.engine) && ',',
    ` is shown only on the ${count(cases.filter(c => canRun(c, pick.engine)).length, 'case')} that it can run.`,
    minor && [' For builds, see ', h('a', {href: linkTo(minor.spec)}, minor.name), '.']);
}

// buildingPick takes argocd@v3.2.12 for that release of Argo CD, unless the neighbour of that name is of use in the view.
function buildingPick(spec, isOfUse) {
  const pick = pickOf(spec);
  const product = pick?.engine?.neighbour && !isOfUse(pick.engine) && parseProduct(spec);
  return product?.engine ? product : pick;
}
