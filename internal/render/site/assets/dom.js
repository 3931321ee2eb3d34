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

const count = (n, noun) => `${n} ${noun}${n === 1 ? '' : 's'}`;

// address returns the URL of a view.
function address(view, params = {}) {
  const query = new URLSearchParams(Object.entries(params).filter(([, value]) => value)).toString();
  return `#/${view}${query && '?' + query}`;
}

const caseAddress = id => address('case/' + id.split('/').map(encodeURIComponent).join('/'));

const glyphs = {pass: '✓', fail: '✗', crash: '!', timeout: 'T', unsupported: '–', skipped: 's'};

const verdictTag = verdict => h(`span.tag.${verdict}`, `${glyphs[verdict]} ${verdict}`);

const tile = (href, tone, figure, ...words) => h('a.tile', {href}, h(`b.${tone}`, figure), words);

// listing colours the lines of a diff, which also start with +, - or ~.
function listing(text) {
  const tones = {'+': 'good', '-': 'bad', '~': 'warn'};
  return h('pre', text.split('\n').map(line => {
    const tone = tones[line.trimStart()[0]];
    return tone ? h(`span.${tone}`, line + '\n') : line + '\n';
  }));
}

// excerpt shows the end of a message, where kustomize puts the cause.
const excerpt = text => text && h('code.error', text.length > 200 ? '…' + text.slice(-200) : text);

function command(text) {
  const code = h('code', text);
  const copy = event => {
    getSelection().selectAllChildren(code); // so that Ctrl-C works where the clipboard is refused
    navigator.clipboard?.writeText(text).then(() => { event.target.textContent = 'Copied'; }, () => {});
  };
  return h('div.command', code, h('button', {type: 'button', onclick: copy}, 'Copy'));
}

// choice is a labelled list of [value, text] options, bound to a parameter of the URL.
function choice(label, name, chosen, options) {
  const onchange = event => amend({[name]: event.target.value});
  return h('label.choice', label,
    h('select', {id: name, onchange}, options.map(([value, text]) => h('option', {value, selected: value === chosen}, text))));
}

// paged shows a long list a page at a time, which keeps filtering quick however large the corpus.
function paged(items, render) {
  const pageSize = 50;
  const list = h('ul.rows');
  const more = h('button.more', {type: 'button', onclick: () => showPage().querySelector('a, summary')?.focus()});
  function showPage() {
    const rows = items.slice(list.children.length, list.children.length + pageSize).map(render);
    list.append(...rows);
    more.textContent = `Show more (${items.length - list.children.length} left)`;
    more.hidden = list.children.length === items.length;
    return rows[0];
  }
  showPage();
  return [list, more];
}
