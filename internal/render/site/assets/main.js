// Routing. The URL's fragment holds all state, so every view can be bookmarked.

const main = document.querySelector('main');
const searchBox = document.getElementById('search');

// shown is the view in the document: {hash, path, params}. Its params are those of the URL that it could use, and its defaults.
let shown;

function route() {
  const [, path, query] = location.hash.match(/^#?\/?([^?]*)\??(.*)$/);
  // URLSearchParams decodes a malformed escape without throwing.
  const decoded = new URLSearchParams('path=' + path.replace(/[+&]/g, encodeURIComponent)).get('path');
  return {path: decoded, pairs: [...new URLSearchParams(query)]};
}

// A view takes its params, and returns {title, content}. It may add spoken, to announce more than the title,
// and settled, the defaults that must not move when another parameter changes.
function viewOf(path) {
  if (path === '') return {rules: overviewRules, draw: overviewView};
  if (path === 'cases') return {rules: casesRules, draw: casesView};
  if (path === 'upgrade') return {rules: upgradeRules, draw: upgradeView};
  if (path.startsWith('case/')) return {rules: caseRules, draw: params => caseView(params, path.slice('case/'.length))};
  return {draw: () => missingView(`There is no page ${path}`)};
}

function render() {
  const {path, pairs} = route(), {rules, draw} = viewOf(path);
  const {params, notices} = checkParams(rules ? pairs : [], rules);
  const {title, spoken, settled, content} = draw(params);
  shown = {hash: location.hash, path, params: {...params, ...settled}};
  show(h('div', notices, content));
  document.title = `${title} · kustcheck`;
  announce([...notices.map(element => element.textContent), spoken ?? title].join(' '));
  if (searchBox.value !== (params.q ?? '')) searchBox.value = params.q ?? '';
  pointNavigation();
  showColumn();
}

function show(fresh) {
  const focused = document.activeElement;
  if (focused?.matches('main select') && replaceAround(focused, main, fresh)) return;
  main.replaceChildren(...fresh.childNodes);
  if (focused?.id) document.getElementById(focused.id)?.focus({preventScroll: true});
}

function announce(words) {
  document.getElementById('announce').textContent = words;
}

// carriedEngine is the reader's version, which goes along from view to view.
function carriedEngine() {
  const {engine, from} = Object.fromEntries(route().pairs), pick = pickOf(engine ?? from);
  return pick?.engine && !pick.engine.neighbour ? pick.spec : '';
}

function pointNavigation() {
  const engine = carriedEngine();
  for (const link of document.querySelectorAll('nav a')) {
    const {view} = link.dataset;
    link.href = address(view, view === 'upgrade' ? {from: engine} : {engine});
    link.ariaCurrent = view === shown.path.replace(/^case\/.*/, 'cases') ? 'page' : null;
  }
}

// amend changes the view's parameters without adding to the history.
function amend(changes) {
  history.replaceState(history.state, '', address(shown.path, {...shown.params, ...changes}));
  render();
}

// arrive draws the entry of the history that the browser has moved to.
function arrive() {
  const place = enterPlace();
  render();
  if (place) restorePlace(place);
  else scrollTo(0, 0);
}

searchBox.addEventListener('input', () => {
  const q = searchBox.value;
  if (shown.path === 'cases') return amend({q});
  leavePlace();
  history.pushState(null, '', address('cases', {engine: carriedEngine(), q}));
  arrive();
});
searchBox.form.addEventListener('submit', event => {
  event.preventDefault();
  main.querySelector('a.title')?.focus();
});
addEventListener('keydown', event => {
  if (event.key === '/' && event.target !== searchBox) {
    event.preventDefault();
    searchBox.focus();
    searchBox.select();
  }
});
// popstate comes before the browser scrolls or moves the focus for the new fragment.
addEventListener('popstate', () => {
  leavePlace();
  // A link to the very same URL fires no hashchange, and would leave its entry without a name.
  if (location.hash === shown.hash) history.replaceState({entry: shownEntry}, '');
});
addEventListener('hashchange', () => {
  main.focus({preventScroll: true});
  arrive();
});
arrive();
