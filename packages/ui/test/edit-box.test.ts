import { EditBox, input, instantiate, KeyCode, recordInput } from 'cc';
import { add, box, handler, host, record, tap, useGame } from './support';

useGame();

const { InputFlag, InputMode } = EditBox;
const EVENTS = Object.values(EditBox.EventType);

const field = (properties = {}, y = 0) =>
  add(box(host.canvas, 200, 40, 0, y), EditBox, {
    inputMode: InputMode.SINGLE_LINE,
    ...properties,
  });

async function press(code) {
  await host.key('down', code);
  await host.key('up', code);
}

test('typed text is cut and capitalised, and Enter ends the editing of one line', async () => {
  const name = field({ maxLength: 7, inputFlag: InputFlag.INITIAL_CAPS_WORD });
  const heard = record(name.node, ...EVENTS);
  name.textChanged.push(handler((text, sender) => heard.push([text, sender === name])));
  await host.text('ignored');
  await tap(400, 300);
  await host.text('ada lo😀');
  await press('Backspace');
  expect([name.textLabel.node.active, name.placeholderLabel.node.active]).toEqual([false, false]);
  await press('Enter');
  expect(heard).toEqual([
    'editing-did-began',
    ['Ada Lo', true],
    'text-changed',
    ['Ada L', true],
    'text-changed',
    'editing-return',
    'editing-did-ended',
  ]);
  expect([name.textLabel.string, name.textLabel.node.active]).toEqual(['Ada L', true]);
});

test('Enter adds a line in mode ANY, but a password always has one hidden line', async () => {
  const note = field({ inputMode: InputMode.ANY });
  note.focus();
  await host.text('a');
  await press('Enter');
  expect([note.string, note.isFocused()]).toEqual(['a\n', true]);
  Object.assign(note, { string: 'abc', inputFlag: InputFlag.PASSWORD });
  await press('Enter');
  expect([note.textLabel.string, note.isFocused()]).toEqual(['●●●', false]);
});

test('Tab follows tabIndex, and a press elsewhere ends the editing', async () => {
  const boxes = [1, -1, 3, 2].map((tabIndex, i) => field({ tabIndex }, 50 * i));
  const focused = () => boxes.findIndex((each) => each.isFocused());
  await tap(400, 300);
  const order = [];
  for (let i = 0; i < 3; i++) order.push((await press('Tab'), focused()));
  expect(order).toEqual([3, 2, 0]);
  await tap(10, 10);
  expect(focused()).toBe(-1);
});

test('the key that opens a box is not typed into it', async () => {
  const chat = field();
  input.on('keydown', ({ keyCode }) => keyCode === KeyCode.ENTER && chat.focus());
  await press('Enter');
  expect(chat.isFocused()).toBe(true);
});

test("a recording replays the browser's field, and keeps only the length of a password", () => {
  const recorder = recordInput();
  input.emitter.post({ type: 'text-field', action: 'change', text: 'Ada' });
  input.emitter.post({ type: 'text-field', action: 'change', text: 'hunter2', secret: true });
  host.step();
  const recording = JSON.stringify(recorder.stop());
  expect(recording).not.toContain('hunter2');
  const name = field();
  const texts = [];
  name.node.on('text-changed', () => texts.push(name.string));
  name.focus();
  host.replay(recording);
  expect(texts).toEqual(['Ada', '*******']);
});

test('a copy has its own two labels, and destroying a box ends its editing', () => {
  const copy = instantiate(field({ placeholder: 'Name' }).node);
  copy.parent = host.canvas;
  const name = copy.getComponent(EditBox);
  expect([copy.children.length, name.placeholder, name.textLabel.node.parent === copy]).toEqual([
    2,
    'Name',
    true,
  ]);
  const heard = record(copy, 'editing-did-ended');
  name.focus();
  copy.destroy();
  host.step();
  expect(heard).toHaveLength(1);
});
