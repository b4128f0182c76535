import { addImport } from '../src/app/add-import';

test.each([
  [
    "import type { Scene } from 'cc';\nimport { Node } from 'cc';",
    "import type { Scene } from 'cc';\nimport { Label, Node } from 'cc';",
  ],
  [
    "/** Title */\nimport * as cc from 'cc';",
    "/** Title */\nimport { Label } from 'cc';\nimport * as cc from 'cc';",
  ],
  ['let a;', "import { Label } from 'cc';\nlet a;"],
])('a completed name is imported into %j', (source, expected) => {
  const { from, insert } = addImport(source, 'Label');
  expect(source.slice(0, from) + insert + source.slice(from)).toBe(expected);
});
