// Starts `adrfix server`, which does all the work.
'use strict';

const vscode = require('vscode');
const { LanguageClient } = require('vscode-languageclient/node');

/** @type {LanguageClient | undefined} */
let client;

/** @param {vscode.ExtensionContext} context */
async function start(context) {
  const settings = vscode.workspace.getConfiguration('adrfix');
  const bundled = context.asAbsolutePath(process.platform === 'win32' ? 'bin/adrfix.exe' : 'bin/adrfix');
  const server = {
    command: settings.get('path', '') || bundled,
    args: ['server', '--stdio', ...settings.get('arguments', /** @type {string[]} */ ([]))],
  };
  // Any file may cite a record.
  client = new LanguageClient('adrfix', server, { documentSelector: [{ scheme: 'file' }] });
  await client.start();
}

async function deactivate() {
  if (client?.needsStop()) {
    await client.dispose();
  }
}

/** @param {vscode.ExtensionContext} context */
async function activate(context) {
  context.subscriptions.push(
    vscode.workspace.onDidChangeConfiguration(async (change) => {
      if (change.affectsConfiguration('adrfix')) {
        await deactivate();
        await start(context);
      }
    }),
  );
  await start(context);
}

module.exports = { activate, deactivate };
