// A case's files, and the ways to take them home.

function fileFigure({name, text, inexact}) {
  const action = inexact ? h('span.muted', 'not shown exactly') : text && copyButton(name, text);
  return h('figure.file', h('figcaption', h('span', name), action), h('pre', text || h('i.muted', 'empty')));
}

const shellWord = word => /^\w[\w./@-]*$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;

const directoryFor = c => c.id.split('/').at(-1).replace(/[^\w-]|^-/g, '_');

// inputScript writes the inputs to a new directory, and nothing if that exists. No input is expanded or run.
function inputScript(c) {
  const pathOf = name => `${directoryFor(c)}/${name}`;
  const parents = new Set(c.inputs.filter(({name}) => name.includes('/')).map(({name}) => pathOf(name.replace(/\/[^/]*$/, ''))));
  return [
    `mkdir ${directoryFor(c)} && {\n`,
    ...[...parents].map(parent => `mkdir -p ${shellWord(parent)}\n`),
    ...c.inputs.map(({name, text}) => hereDocument(pathOf(name), text)),
    '}\n',
  ].join('');
}

function hereDocument(path, text) {
  let end = 'EOF';
  while (text.includes(end)) end += '_';
  return `cat > ${shellWord(path)} <<'${end}'\n${text}${end}\n`;
}

function inputSection(c) {
  return [
    h('div.heading', h('h2', 'Inputs'),
      c.plain && c.inputs.length > 0 && copyButton('the inputs', inputScript(c), 'Copy all as a shell script')),
    c.setup && h('figure.file', h('figcaption', h('span', 'How they are run')), h('pre', c.setup)),
    c.inputs.map(fileFigure),
  ];
}
