// Uses the extension as a person would: editor.js BROWSER ADDRESS FOLDER
'use strict';

const assert = require('node:assert');
const fs = require('node:fs');
const { chromium } = require('playwright-core');

const [executablePath, address, folder] = process.argv.slice(2);

/** Types into the box that F1 opens, and takes the entry that shows `entry`. */
async function pick(page, typed, entry) {
  await page.keyboard.press('F1');
  await page.locator('.quick-input-box input').fill(typed);
  await page.locator('.quick-input-list .monaco-list-row', { hasText: entry }).first().click();
}

async function open(page, name, position) {
  await pick(page, `${name}:${position}`, name);
  await page.locator('.tab.active', { hasText: name }).waitFor();
}

function read(name) {
  return fs.readFileSync(`${folder}/docs/adr/${name}`, 'utf8');
}

async function showsAFinding(page) {
  await open(page, '0001-kilns.md', '3:2');
  await page.locator('.squiggly-error').waitFor({ state: 'attached' });
  await pick(page, '>Show or Focus Hover', 'Show or Focus Hover');
  await page.locator('.monaco-hover', { hasText: 'authored-inverse' }).waitFor();
  await page.keyboard.press('Escape');
}

async function fixesTwoFiles(page) {
  await page.keyboard.press('Control+.');
  await page.locator('.action-widget .monaco-list-row.action').first().waitFor();
  await page.keyboard.press('Enter');
  await page.locator('.squiggly-error').waitFor({ state: 'detached' });
  await pick(page, '>File: Save All Files', 'Save All');
  await page.locator('.tab.dirty').first().waitFor({ state: 'detached' });
  assert.doesNotMatch(read('0001-kilns.md'), /superseded-by/);
  assert.match(read('0002-gas.md'), /supersedes/);
}

async function explainsACitation(page) {
  await open(page, 'firing.c', '1:7');
  await pick(page, '>Show or Focus Hover', 'Show or Focus Hover');
  await page.locator('.monaco-hover', { hasText: 'Gas kilns' }).waitFor();
}

async function main() {
  const browser = await chromium.launch({
    executablePath,
    args: ['--disable-gpu', '--disable-quic', '--disable-background-networking'],
  });
  try {
    const page = await browser.newPage();
    page.setDefaultTimeout(120_000);
    await page.route((url) => url.hostname !== '127.0.0.1', (route) => route.abort());
    await page.goto(`${address}/?folder=${folder}`);
    await page.locator('.explorer-item', { hasText: 'firing.c' }).waitFor();
    await showsAFinding(page);
    await fixesTwoFiles(page);
    await explainsACitation(page);
  } finally {
    await browser.close();
  }
}

main();
