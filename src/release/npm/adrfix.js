#!/usr/bin/env node
// Runs the program from the package for this machine, which npm has chosen.
'use strict';

const { spawnSync } = require('node:child_process');

/** @returns {string} */
function findProgram() {
  const manifest = require(`${__dirname}/../package.json`);
  const name = `${manifest.name}-${process.platform}-${process.arch}`;
  try {
    return require.resolve(`${name}/bin/adrfix${process.platform === 'win32' ? '.exe' : ''}`);
  } catch {
    console.error(`adrfix: the package ${name} is not installed; install with optional dependencies`);
    process.exit(2);
  }
}

const result = spawnSync(findProgram(), process.argv.slice(2), { stdio: 'inherit' });
if (result.error) {
  console.error(`adrfix: ${result.error.message}`);
}
if (result.signal) {
  process.kill(process.pid, result.signal);
}
process.exitCode = result.status ?? 2;
