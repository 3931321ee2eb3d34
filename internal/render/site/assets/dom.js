// Building the document. Strings become text nodes: nothing here parses markup.

// h makes an element from "tag.class.class", optional attributes, and children.
function h(spec, ...children) {
  const [tag, ...classes] = spec.split('.');
  const element = document.createElement(tag);
  element.classList.add(...classes);
  if (children[0]?.constructor === Object) {
    for (const [name, value] of Object.entries(children.shift())) {
      if (name.startsWith('on')) element.addEventListener(name.slice(2), value);
      else if (name === 'style') Object.assign(element.style, value);
      else if (value !== false) element.setAttribute(name, value === true ? '' : value);
    }
  }
  return fill(element, children);
}

// fill replaces an element's children. Lists are flattened, and what is false or empty is left out.
function fill(element, children) {
  element.replaceChildren(...children.flat(Infinity).filter(child => child || child === 0));
  return element;
}

// replaceAround gives a container the children of a fresh one, but for a control that both have. That stays in the
// document, so a screen reader keeps its place. It returns false, and does nothing, if the control has moved.
function replaceAround(control, container, fresh) {
  const pathTo = (element, root) => element && element !== root ? [...pathTo(element.parentElement, root), element] : [];
  const kept = pathTo(control, container), twins = pathTo(fresh.querySelector(`#${control.id}`), fresh);
  if (kept.length !== twins.length || control.value !== twins.at(-1).value) return false;
  kept.forEach((element, depth) => {
    const siblings = [...twins[depth].parentNode.childNodes], position = siblings.indexOf(twins[depth]);
    for (const old of [...element.parentNode.childNodes].filter(node => node !== element)) old.remove();
    element.before(...siblings.slice(0, position));
    element.after(...siblings.slice(position + 1));
  });
  return true;
}

const count = (n, noun) => `${n} ${noun}${n === 1 ? '' : 's'}`;

// inWords joins "a, b and c".
const inWords = list => list.length > 1 ? `${list.slice(0, -1).join(', ')} and ${list.at(-1)}` : list.join('');

// runsOf splits a list wherever keyOf changes.
function runsOf(list, keyOf) {
  const runs = [];
  for (const item of list) {
    const key = keyOf(item);
    if (runs.length === 0 || runs.at(-1).key !== key) runs.push({key, items: []});
    runs.at(-1).items.push(item);
  }
  return runs;
}

// address returns the URL of a view.
function address(view, params = {}) {
  const query = new URLSearchParams(Object.entries(params).filter(([, value]) => value)).toString().replaceAll('%40', '@');
  return `#/${view.split('/').map(encodeURIComponent).join('/')}${query && '?' + query}`;
}

// caseAddress passes on the version that the reader has chosen, if any.
const caseAddress = (id, pick) => address(`case/${id}`, {engine: pick?.spec});

const glyphs = {pass: '✓', fail: '✗', crash: '!', timeout: 'T', unsupported: '–', skipped: 's'};

const verdictTag = verdict => h(`span.tag.${verdict}`, `${glyphs[verdict]} ${verdict === 'unsupported' ? 'not supported' : verdict}`);

const tile = (href, tone, figure, ...words) => h('a.tile', {href}, h(`b.${tone}`, figure), words);

const notice = (...words) => h('p.notice', words);
