// Controls that every view uses: lists to choose from, buttons that copy, folds and long lists.

// choice is a labelled list of [value, text] options.
function choice(label, id, chosen, options, choose = value => amend({[id]: value})) {
  const attributes = {id, disabled: options.length === 0, onchange: event => choose(event.target.value), onkeypress: typeAhead};
  const option = ([value, text]) => h('option', {value, selected: value === chosen}, text);
  return h('label.choice', label, h('select', attributes, options.map(option)));
}

const typing = {id: '', text: '', time: 0};

// typeAhead replaces the browser's own, which stops at the first entry that starts with the text: 2.14 for 2.1.
function typeAhead(event) {
  const pauseMilliseconds = 1200, select = event.target;
  const goesOn = typing.id === select.id && event.timeStamp - typing.time < pauseMilliseconds;
  if (event.key.length !== 1 || event.ctrlKey || event.metaKey || event.key === ' ' && !goesOn) return;
  event.preventDefault();
  Object.assign(typing, {id: select.id, text: (goesOn ? typing.text : '') + event.key, time: event.timeStamp});
  const option = typedOption([...select.options], typing.text);
  if (!option || option.selected) return;
  option.selected = true;
  select.dispatchEvent(new Event('change'));
}

// typedOption prefers the entry that is typed in full. One letter, typed again and again, steps through its entries.
function typedOption(options, typed) {
  const plain = text => text.toLowerCase().replace(/^v(?=\d)/, '').replace(/ \(.*/, '');
  const starting = text => options.filter(option => plain(option.text).startsWith(text));
  const text = plain(typed);
  const found = options.find(option => plain(option.text) === text) ?? starting(text)[0];
  if (found || new Set(text).size > 1) return found;
  return starting(text[0])[(text.length - 1) % starting(text[0]).length];
}

// copyText falls back on the older command where the clipboard is refused, as on a page served over plain HTTP.
async function copyText(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    const supply = event => {
      event.clipboardData.setData('text/plain', text);
      event.preventDefault();
    };
    document.addEventListener('copy', supply);
    const copied = document.execCommand('copy');
    document.removeEventListener('copy', supply);
    return copied;
  }
}

// copyButton names what it copies, since a screen reader's list of buttons has nothing else to tell them apart.
function copyButton(what, text, label = 'Copy') {
  const onclick = async ({target}) => {
    target.textContent = await copyText(text) ? 'Copied' : 'Not copied';
    announce(`${target.textContent}: ${what}`);
    setTimeout(() => { target.textContent = label; }, 2000);
  };
  return h('button.copy', {type: 'button', 'aria-label': `${label}: ${what}`, onclick}, label);
}

const command = text => h('div.command', h('code', text), copyButton('the command', text));

// fold draws its body when it is first opened. Its key tells it apart within the view, so that Back can open it again.
function fold(spec, key, summary, drawBody) {
  const element = h(spec, {'data-fold': key}, summary);
  element.draw = () => element.children.length === 1 && element.append(h('div', drawBody()));
  element.addEventListener('toggle', element.draw);
  return element;
}

// paged shows a long list a page at a time, which keeps filtering quick however large the corpus.
function paged(items, render) {
  const pageSize = 50;
  const list = h('ul.rows');
  const more = h('button.more', {type: 'button', onclick: () => list.showPage().querySelector('a, summary')?.focus()});
  list.showPage = () => {
    const rows = items.slice(list.children.length, list.children.length + pageSize).map(render);
    list.append(...rows);
    more.textContent = `Show more (${items.length - list.children.length} left)`;
    more.hidden = list.children.length === items.length;
    return rows[0];
  };
  list.showPage();
  return [list, more];
}
