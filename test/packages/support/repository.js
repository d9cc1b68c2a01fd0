// The repository as a user gets it: its last commit.
'use strict';

const { execFileSync } = require('node:child_process');
const fs = require('node:fs');
const os = require('node:os');
const path = require('node:path');
const { pathToFileURL } = require('node:url');

const ROOT = path.resolve(__dirname, '../../..');
const GIT_URL = `git+${pathToFileURL(ROOT)}`;

/** Gives a command's output, and throws if it fails. */
function run(command, args, options) {
  const defaults = { cwd: ROOT, encoding: 'utf8', stdio: 'pipe', maxBuffer: 2 ** 28 };
  try {
    return execFileSync(command, args, { ...defaults, ...options });
  } catch (error) {
    throw new Error(`${error.message}\n${error.stdout ?? ''}`, { cause: error });
  }
}

/**
 * For a `describe`: unpacks a ZIP of the last commit to `library`, in a new `folder`. That is
 * outside the repository, whose node_modules/ would hide a missing dependency.
 */
function useZip() {
  const zip = {};
  before(function () {
    if (!fs.existsSync(path.join(ROOT, '.git'))) skip(this, 'this is not a git repository');
    zip.folder = fs.mkdtempSync(path.join(os.tmpdir(), 'vreg-packages-'));
    zip.library = path.join(zip.folder, 'libraries/VReg');
    const file = path.join(zip.folder, 'VReg.zip');
    run('git', ['archive', '--prefix=VReg/', '--output', file, 'HEAD']);
    run('unzip', ['-q', file, '-d', path.dirname(zip.library)]);
  });
  after(() => zip.folder && fs.rmSync(zip.folder, { recursive: true }));
  return zip;
}

function skip(context, reason) {
  console.error(`SKIPPED "${context.test.parent.title}": ${reason}`);
  context.skip();
}

/** Every file and link below a folder, as sorted relative paths. */
function filesIn(folder) {
  return fs
    .readdirSync(folder, { recursive: true })
    .filter((file) => !fs.lstatSync(path.join(folder, file)).isDirectory())
    .sort();
}

const readJson = (...parts) => JSON.parse(fs.readFileSync(path.join(...parts), 'utf8'));

function readProperties(folder) {
  const text = fs.readFileSync(path.join(folder, 'library.properties'), 'utf8');
  return Object.fromEntries([...text.matchAll(/^(\w+)=(.*)$/gm)].map((match) => match.slice(1)));
}

module.exports = { ROOT, GIT_URL, run, useZip, skip, filesIn, readJson, readProperties };
