// Works out keywords.txt from clang's syntax tree of the public headers. Run alone, it writes it.
'use strict';

const fs = require('node:fs');
const path = require('node:path');
const { ROOT, run, filesIn } = require('./repository');

const KEYWORDS = path.join(ROOT, 'keywords.txt');
const [TYPE, MEMBER, CONSTANT] = ['KEYWORD1', 'KEYWORD2', 'LITERAL1'];
const TOKENS = {
  CXXRecordDecl: TYPE,
  EnumDecl: TYPE,
  TypeAliasDecl: TYPE,
  CXXMethodDecl: MEMBER,
  FieldDecl: MEMBER,
  FunctionDecl: MEMBER,
  EnumConstantDecl: CONSTANT,
  VarDecl: CONSTANT,
};

const children = (node) => node.inner ?? [];

/** A template stands for the class or function that it declares. */
const untemplated = (node) =>
  /TemplateDecl$/.test(node.kind) ? children(node).find(({ kind }) => kind in TOKENS) : node;

/** What stands directly in namespace vreg. */
function declarations() {
  const headers = fs.readdirSync(path.join(ROOT, 'src')).filter((file) => file.endsWith('.h'));
  const flags = `-x c++ -std=gnu++11 -fsyntax-only -Isrc -Iextras/host/board -Iextras/host/network
    -Xclang -ast-dump=json -Xclang -ast-dump-filter=vreg -`;
  const input = headers.map((header) => `#include <${header}>\n`).join('');
  const trees = run('clang++', flags.split(/\s+/), { input });
  return JSON.parse(`[${trees.replaceAll(/^}\s*^{/gm, '},{')}]`)
    .filter(({ kind, name }) => kind === 'NamespaceDecl' && name === 'vreg')
    .flatMap(children)
    .map(untemplated);
}

function publicMembers(record) {
  let access = record.tagUsed === 'class' ? 'private' : 'public';
  return children(record).filter((member) => {
    if (member.kind === 'AccessSpecDecl') access = member.access;
    return access === 'public';
  });
}

/** A macro is public if it has a doc comment. */
function macros() {
  const source = path.join(ROOT, 'src');
  return filesIn(source).flatMap((file) => {
    const text = fs.readFileSync(path.join(source, file), 'utf8');
    return [...text.matchAll(/^\/\/\/.*\n#define (\w+)/gm)].map((match) => match[1]);
  });
}

/** Maps each name that a sketch can use to its token. */
function publicNames() {
  const all = declarations();
  const internals = all
    .filter(({ name }) => name === 'detail')
    .flatMap(children)
    .map(untemplated);
  const names = new Map([['vreg', TYPE], ...macros().map((name) => [name, MEMBER])]);

  function add(node) {
    if (!(node?.kind in TOKENS) || node.isImplicit) return;
    if (!node.name || node.name.startsWith('operator')) return;
    if (!names.has(node.name)) names.set(node.name, TOKENS[node.kind]);
    if (node.kind === 'CXXRecordDecl') addMembers(node);
    if (node.kind === 'EnumDecl') children(node).forEach(add);
    if (node.kind === 'TypeAliasDecl') addInternalsOf(node.type);
  }

  function addMembers(record) {
    publicMembers(record).map(untemplated).forEach(add);
    for (const { access, type } of record.bases ?? []) {
      if (access === 'public') addInternalsOf(type);
    }
  }

  // An internal class has no keyword, but a public base or alias brings its members within reach.
  function addInternalsOf({ qualType }) {
    const words = qualType.split(/\W+/);
    internals
      .filter(({ kind, name }) => kind === 'CXXRecordDecl' && words.includes(name))
      .forEach(addMembers);
  }

  all.forEach(add);
  return names;
}

function keywords() {
  const names = publicNames();
  const sorted = [...names.keys()].sort();
  const sections = [TYPE, MEMBER, CONSTANT].map((token) =>
    sorted
      .filter((name) => names.get(name) === token)
      .map((name) => `${name}\t${token}\n`)
      .join(''),
  );
  return ['# Written by `make keywords` from the public headers.\n', ...sections].join('\n');
}

if (require.main === module) fs.writeFileSync(KEYWORDS, keywords());

module.exports = { KEYWORDS, keywords };
