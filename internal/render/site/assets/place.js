// The reader's place in each entry of the history: the rows that are shown and open, the focus and the scrolling.
// The browser cannot restore these for a view that is not drawn yet.

history.scrollRestoration = 'manual';

const places = loadPlaces();
// shownEntry identifies the entry whose view is in the document.
let shownEntry;

// Places outlast a reload, and a visit to another site, in the tab's storage. A browser may refuse that.
function loadPlaces() {
  try {
    return JSON.parse(sessionStorage.getItem('kustcheck places')) ?? {};
  } catch {
    return {};
  }
}

function storePlaces() {
  try {
    sessionStorage.setItem('kustcheck places', JSON.stringify(places));
  } catch {
    // Back still works within the page.
  }
}

const inView = selector => [...document.querySelectorAll(`main :is(${selector})`)];

// leavePlace must be called while the old view is still there.
function leavePlace() {
  places[shownEntry] = {
    lengths: inView('.rows').map(list => list.children.length),
    open: inView('details[open]').map(element => element.dataset.fold),
    focus: inView('a, summary').indexOf(document.activeElement),
    left: document.querySelector('.scores')?.scrollLeft,
    top: scrollY,
  };
}

// enterPlace returns the place of the current entry, unless that is new.
function enterPlace() {
  if (!history.state?.entry) history.replaceState({entry: `${Date.now()} ${Math.random()}`}, '');
  shownEntry = history.state.entry;
  return places[shownEntry];
}

function restorePlace({lengths, open, focus, left, top}) {
  inView('.rows').forEach((list, i) => {
    while (list.children.length < lengths[i] && list.showPage());
  });
  for (const key of open) { // in the document's order, so a fold is drawn before those inside it are looked for
    const element = inView('details:not([open])').find(({dataset}) => dataset.fold === key);
    element?.draw();
    element?.setAttribute('open', '');
  }
  inView('a, summary')[focus]?.focus({preventScroll: true});
  for (const element of inView('.names, .scores')) element.scrollLeft = left;
  scrollTo(0, top);
}

addEventListener('pagehide', () => {
  leavePlace();
  storePlaces();
});
