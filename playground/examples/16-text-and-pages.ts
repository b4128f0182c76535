/** Rich text, an edit box and pages
 *
 * Type your name, and drag the page to the left. The link on the last page leads back. */
import { _decorator, Canvas, Color, Component, EditBox, Graphics, Layout, Mask, Node } from 'cc';
import { PageView, PageViewIndicator, RichText, Size, SpriteFrame } from 'cc';
import type { GameOptions, Scene } from 'cc';

const { ccclass, property } = _decorator;

const PAGES = [
  '<size=40><b>Hello, <color=#ffc15e>NAME</color>!</b></size><br/>Drag to turn the page.',
  'Text can be <b>bold</b>, <i>italic</i>, <u>underlined</u>, <color=#2cc5a3>coloured</color> or ' +
    '<outline color=#d1495b width=2>outlined</outline>, and it wraps between words.',
  'That is all, NAME.<br/><color=#2cc5a3 click="restart"><u>Back to the first page</u></color>',
];

export const options: GameOptions = {
  designResolution: { width: 480, height: 480 },
  render: { background: new Color('#151b28') },
  physics: false,
};

@ccclass('Page')
class Page extends Component {
  @property(PageView) book!: PageView;
  @property markup = '';

  greet(name: string) {
    // A player's text must not be read as tags.
    const safe = name.replaceAll('&', '&amp;').replaceAll('<', '&lt;');
    this.getComponent(RichText)!.string = this.markup.replace('NAME', () => safe || 'stranger');
  }

  /** The link's `click` attribute names this method. */
  restart() {
    this.book.scrollToPage(0);
  }
}

export default function (scene: Scene) {
  const canvas = addNode(scene, 'Canvas', 0, 0).addComponent(Canvas).node;

  const book = addPanel(canvas, 'Book', 420, 300, '#263147').addComponent(PageView);
  book.node.y = -40;
  const view = addNode(book.node, 'View', 420, 300);
  view.addComponent(Mask);
  const content = addNode(view, 'Content', 0, 300);
  const layout = content.addComponent(Layout);
  layout.type = Layout.Type.HORIZONTAL;
  layout.resizeMode = Layout.ResizeMode.CONTAINER;
  book.content = content;

  const pages = PAGES.map((markup, i) => {
    const node = addNode(null, `Page ${i + 1}`, 420, 300);
    book.addPage(node);
    const text = addNode(node, 'Text', 0, 0).addComponent(RichText);
    text.maxWidth = 360;
    text.fontSize = 26;
    text.lineHeight = 48;
    text.horizontalAlign = RichText.HorizontalAlign.CENTER;
    return Object.assign(text.addComponent(Page)!, { book, markup });
  });

  const dots = addNode(book.node, 'Dots', 0, 0).addComponent(PageViewIndicator);
  dots.node.y = -125;
  dots.spriteFrame = SpriteFrame.white;
  dots.cellSize = new Size(24, 6);
  dots.spacing = 8;
  book.indicator = dots;

  const frame = addPanel(canvas, 'Frame', 420, 56, '#3b4a68');
  frame.y = 160;
  const field = addNode(frame, 'Name', 390, 56).addComponent(EditBox);
  field.inputMode = EditBox.InputMode.SINGLE_LINE;
  field.maxLength = 12;
  field.placeholder = 'Your name';
  field.placeholderLabel!.color = new Color('#9aa8c2');

  const greet = () => pages.forEach((page) => page.greet(field.string));
  field.node.on(EditBox.EventType.TEXT_CHANGED, greet);
  greet();
}

function addPanel(parent: Node, name: string, width: number, height: number, hex: string): Node {
  const node = addNode(parent, name, width, height);
  const graphics = node.addComponent(Graphics);
  graphics.fillColor = new Color(hex);
  graphics.roundRect(-width / 2, -height / 2, width, height, 10);
  graphics.fill();
  return node;
}

function addNode(parent: Node | null, name: string, width: number, height: number): Node {
  const node = new Node(name);
  node.setContentSize(width, height);
  node.parent = parent;
  return node;
}
