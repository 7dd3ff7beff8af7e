// The schema takes the settings that adrfix takes, and refuses what it refuses: schema.js SCHEMA FILE...
'use strict';

const assert = require('node:assert');
const fs = require('node:fs');
const Ajv = require('ajv');
const yaml = require('yaml');

const [schema, ...files] = process.argv.slice(2).map((path) => fs.readFileSync(path, 'utf8'));
const isValid = new Ajv({ allowUnionTypes: true }).compile(JSON.parse(schema));

assert.ok(files.length > 0);
for (const text of [...files, '', 'exclude: drafts', 'rules: {date-format: off}']) {
  assert.ok(isValid(yaml.parse(text)), `${text}\n${JSON.stringify(isValid.errors)}`);
}
for (const text of ['profil: madr', 'profile: mard', 'habits: often', 'rules: {date-format: loud}', 'rules: {date: off}', 'labels: [a]']) {
  assert.ok(!isValid(yaml.parse(text)), text);
}
