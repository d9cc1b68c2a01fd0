// What PlatformIO can do without its registry, which building needs.
'use strict';

const assert = require('node:assert/strict');
const { spawnSync } = require('node:child_process');
const fs = require('node:fs');
const path = require('node:path');
const { BUILD } = require('../system/support/rig');
const { GIT_URL, run, useZip, skip, filesIn, readJson } = require('./support/repository');

describe('the PlatformIO library', () => {
  const zip = useZip();
  let isolation;

  // PlatformIO calls public addresses when it starts, so it gets a namespace with no network.
  before(function () {
    isolation = ['-n', '-rn'].find((flag) => spawnSync('unshare', [flag, 'true']).status === 0);
    if (!isolation) skip(this, 'unshare cannot make a network namespace here');
  });

  function pio(args, cwd = zip.library) {
    const env = {
      ...process.env,
      PLATFORMIO_CORE_DIR: path.join(zip.folder, 'platformio'),
      PLATFORMIO_SETTING_ENABLE_TELEMETRY: 'no',
    };
    return run('unshare', [isolation, path.join(BUILD, 'platformio/bin/pio'), ...args], {
      cwd,
      env,
    });
  }

  /** Installs into a new project by its lib_deps, and gives the library's folder. */
  function install(source) {
    const project = fs.mkdtempSync(path.join(zip.folder, 'project-'));
    fs.writeFileSync(path.join(project, 'platformio.ini'), `[env:mine]\nlib_deps = ${source}\n`);
    pio(['pkg', 'install'], project);
    return path.join(project, '.pio/libdeps/mine/VReg');
  }

  it('has a valid platformio.ini, for four boards and this computer', () => {
    assert.match(pio(['project', 'config', '--lint']), /free from linting errors/);
    const sections = new Map(JSON.parse(pio(['project', 'config', '--json-output'])));
    const option = (section, name) => new Map(sections.get(section)).get(name);
    assert.deepEqual(
      option('platformio', 'default_envs').map((env) => option(`env:${env}`, 'board')),
      ['bluepill_f103c8', 'black_f407ve', 'esp32dev', 'esp32-c3-devkitm-1'],
    );
    const sketch = path.resolve(zip.library, option('platformio', 'src_dir'));
    assert.ok(fs.existsSync(path.join(sketch, `${path.basename(sketch)}.ino`)));
    assert.equal(option('env:native', 'test_framework'), 'doctest');
  });

  it('finds the suites that make runs, and no other folder', () => {
    const listing = pio(['test', '--list-tests', '--environment', 'native']);
    const found = [...listing.matchAll(/^native +(\S+)/gm)].map((match) => match[1]);
    const suites = fs.readdirSync(path.join(zip.library, 'test')).filter((f) => /^test_/.test(f));
    assert.ok(suites.length > 0);
    assert.deepEqual(found.sort(), suites.sort());
  });

  it('exports the source, the examples and the manifests, and that installs', () => {
    // To check a licence's name, `pack` downloads a list.
    const { license, ...manifest } = readJson(zip.library, 'library.json');
    assert.equal(license, 'MIT');
    fs.writeFileSync(path.join(zip.library, 'library.json'), JSON.stringify(manifest));
    const archive = path.join(zip.folder, 'VReg.tar.gz');
    pio(['pkg', 'pack', '--output', archive]);

    // PlatformIO takes package.json for one of its own manifests, and always packs it.
    const needed =
      /^(src\/|examples\/|library\.|(LICENSE|README\.md|keywords\.txt|package\.json)$)/;
    assert.deepEqual(
      filesIn(install(`file://${archive}`)).filter((file) => file !== '.piopm'),
      filesIn(zip.library).filter((file) => needed.test(file)),
    );
  });

  it('installs from a git URL', () => {
    const installed = install(GIT_URL);
    assert.deepEqual(filesIn(path.join(installed, 'src')), filesIn(path.join(zip.library, 'src')));
  });
});
