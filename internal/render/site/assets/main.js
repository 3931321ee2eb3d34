// Routing. The URL's fragment holds all state, so every view can be bookmarked.

const main = document.querySelector('main');
const searchBox = document.getElementById('search');

function route() {
  const [, path, query] = location.hash.match(/^#?\/?([^?]*)\??(.*)$/);
  // URLSearchParams decodes a malformed escape without throwing.
  const decoded = new URLSearchParams('path=' + path.replace(/[+&]/g, encodeURIComponent)).get('path');
  return {path: decoded, params: Object.fromEntries(new URLSearchParams(query))};
}

function viewOf({path, params}) {
  if (path === '') return overviewView(params);
  if (path === 'cases') return casesView(params);
  if (path === 'upgrade') return upgradeView(params);
  return path.startsWith('case/') ? caseView(path.slice('case/'.length)) : missingView(`There is no page ${path}`);
}

function render() {
  const here = route(), {title, content} = viewOf(here);
  const focused = document.activeElement?.id;
  fill(main, content);
  if (focused) document.getElementById(focused)?.focus({preventScroll: true});
  document.title = `${title} · kustcheck`;
  document.getElementById('announce').textContent = title;
  if (searchBox.value !== (here.params.q ?? '')) searchBox.value = here.params.q ?? '';
  for (const link of document.querySelectorAll('nav a')) {
    link.ariaCurrent = link.hash === address(here.path.replace(/^case\/.*/, 'cases')) ? 'page' : null;
  }
  fitMatrix();
}

// amend changes the view's parameters without adding to the history.
function amend(changes) {
  const {path, params} = route();
  history.replaceState(null, '', address(path, {...params, ...changes}));
  render();
}

searchBox.addEventListener('input', () => {
  if (route().path !== 'cases') history.pushState(null, '', address('cases'));
  amend({q: searchBox.value});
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

// Going back returns to the same place in a list, which the browser cannot do for a view not yet drawn.
history.scrollRestoration = 'manual';
addEventListener('click', event => {
  if (event.target.closest('a')) history.replaceState({scrollY}, '');
});
addEventListener('hashchange', () => {
  render();
  main.focus({preventScroll: true});
  scrollTo(0, history.state?.scrollY ?? 0);
});
addEventListener('resize', fitMatrix);
render();
