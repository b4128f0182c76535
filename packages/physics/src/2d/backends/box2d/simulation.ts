// The only file that uses planck's private members, which is why its version is pinned exactly.
//
// A step of planck walks all bodies and contacts several times. Here those two lists hold only the
// awake bodies and their contacts, so static and sleeping bodies cost nothing in a step.

import { Body, World } from 'planck';
import type { BodyDef, Contact, Solver, Sweep, Vec2Value } from 'planck';

interface Linked<T> {
  m_prev: T | null;
  m_next: T | null;
}

interface PrivateWorld {
  m_bodyList: NativeBody | null;
  m_contactList: PrivateContact | null;
  m_newFixture: boolean;
  m_solver: Solver;
  m_broadPhase: { m_moveBuffer: (number | null)[] };
  updateContacts(): void;
  createContact(a: unknown, b: unknown): void;
  destroyContact(contact: Contact): void;
}

interface PrivateContact extends Contact, Linked<PrivateContact> {
  m_islandFlag: boolean;
  m_toiFlag: boolean;
  m_toiCount: number;
}

function link<T extends Linked<T>>(item: T, head: T | null): T | null {
  if (item.m_prev !== null || item === head) return head;
  item.m_next = head;
  if (head) head.m_prev = item;
  return item;
}

function unlink<T extends Linked<T>>(item: T, head: T | null): T | null {
  const { m_prev: before, m_next: after } = item;
  if (before) before.m_next = after;
  if (after) after.m_prev = before;
  item.m_prev = item.m_next = null;
  return item === head ? after : head;
}

const ConstructibleBody = Body as unknown as new (world: World, def: BodyDef) => Body;

/** A planck body that joins its world's list only while it is awake. It starts inactive. */
export class NativeBody extends ConstructibleBody {
  declare m_prev: NativeBody | null;
  declare m_next: NativeBody | null;
  declare m_sweep: Sweep;
  declare m_islandFlag: boolean;
  declare m_type: string;

  constructor(
    private readonly simulation: Simulation,
    def: BodyDef,
  ) {
    super(simulation.world, { ...def, active: false });
  }

  get isSimulated(): boolean {
    return this.isAwake() && !this.isStatic();
  }

  /** `World2D.defer` holds back the changes to active bodies. An inactive body may always change. */
  override isWorldLocked(): boolean {
    return false;
  }

  override setAwake(flag: boolean): void {
    super.setAwake(flag);
    if (flag && this.m_prev === null) this.simulation.list(this);
  }

  override setActive(flag: boolean): void {
    super.setActive(flag);
    if (!flag) this.simulation.unlist(this);
    else if (this.isStatic()) this.simulation.touch(this);
    else if (this.isAwake()) this.simulation.list(this);
  }

  /** As in Cocos, kinematic bodies also meet static and kinematic bodies. */
  override shouldCollide(other: Body): boolean {
    if (this.isStatic() && other.isStatic()) return false;
    for (let edge = this.getJointList(); edge; edge = edge.next) {
      if (edge.other === other && !edge.joint!.getCollideConnected()) return false;
    }
    return true;
  }

  /** Keeps the number of whole turns, from which joints measure their angles. */
  teleport(position: Vec2Value, angle: number): void {
    const turned = this.getAngle() + shortestTurn(this.getAngle(), angle);
    this.setTransform(position, angle);
    this.m_sweep.a = this.m_sweep.a0 = turned;
  }
}

export function shortestTurn(from: number, to: number): number {
  const turn = to - from;
  return turn - 2 * Math.PI * Math.round(turn / (2 * Math.PI));
}

/** A planck world that steps only its awake bodies. */
export class Simulation {
  readonly world = new World();
  private readonly lists = this.world as unknown as PrivateWorld;
  private readonly touchedStatics = new Set<NativeBody>();

  // planck wakes bodies while it creates or destroys a contact, and links that contact by itself.
  private isCreatingContact = false;
  private dyingContact: Contact | null = null;

  constructor() {
    const { lists, touchedStatics } = this;
    // The solver wakes the bodies of an island without calling setAwake.
    const solver = lists.m_solver;
    const addBody = solver.addBody.bind(solver);
    solver.addBody = (body) => {
      if ((body as NativeBody).m_prev === null) this.list(body as NativeBody);
      addBody(body);
    };
    const createContact = lists.createContact.bind(lists);
    lists.createContact = (a, b) => {
      this.isCreatingContact = true;
      createContact(a, b);
      this.isCreatingContact = false;
    };
    const destroyContact = lists.destroyContact.bind(lists);
    lists.destroyContact = (contact) => {
      this.dyingContact = contact;
      destroyContact(contact);
      this.dyingContact = null;
    };
    // planck skips a contact unless one side is awake and not static.
    const updateContacts = lists.updateContacts.bind(lists);
    lists.updateContacts = () => {
      if (touchedStatics.size === 0) return updateContacts();
      for (const body of touchedStatics) {
        if (!body.isStatic() || body.getContactList() === null) continue;
        this.listContacts(body);
        body.m_type = 'probed';
      }
      updateContacts();
      for (const body of touchedStatics) if (body.m_type === 'probed') body.m_type = 'static';
      touchedStatics.clear();
    };
  }

  /** The first awake body. `m_next` gives the others. */
  get firstBody(): NativeBody | null {
    return this.lists.m_bodyList;
  }

  step(dt: number, velocityIterations: number, positionIterations: number): void {
    const { lists } = this;
    // Looks for new pairs first, so that a move by a script is reported in this step.
    lists.m_newFixture = true;
    this.world.step(dt, velocityIterations, positionIterations);
    // planck resets this time only for the bodies in its list.
    for (let contact = lists.m_contactList; contact; contact = contact.m_next) {
      (contact.getFixtureA().getBody() as NativeBody).m_sweep.alpha0 = 0;
      (contact.getFixtureB().getBody() as NativeBody).m_sweep.alpha0 = 0;
    }
  }

  list(body: NativeBody): void {
    const { lists } = this;
    if (body === lists.m_bodyList || body.m_prev !== null) return;
    if (!body.isActive() || (body.m_type !== 'dynamic' && body.m_type !== 'kinematic')) return;
    lists.m_bodyList = link(body, lists.m_bodyList);
    this.listContacts(body);
  }

  unlist(body: NativeBody): void {
    this.lists.m_bodyList = unlink(body, this.lists.m_bodyList);
    if (!body.isActive()) this.touchedStatics.delete(body);
    body.m_islandFlag = false;
    body.m_sweep.alpha0 = 0;
    body.m_sweep.forward();
  }

  /** Makes the next step update the contacts of a changed body, and wakes what rests on it. */
  touch(body: NativeBody): void {
    body.setAwake(true);
    if (!body.isStatic() || !body.isActive()) return;
    this.touchedStatics.add(body);
    for (let edge = body.getContactList(); edge; edge = edge.next) {
      if (edge.contact.getManifold().pointCount > 0) edge.other!.setAwake(true);
    }
  }

  /** Takes what no longer moves off the lists. */
  prune(): void {
    const { lists } = this;
    for (let body = lists.m_bodyList, next; body; body = next) {
      next = body.m_next;
      if (!body.isSimulated) this.unlist(body);
    }
    for (let contact = lists.m_contactList, next; contact; contact = next) {
      next = contact.m_next;
      if ((contact.getFixtureA().getBody() as NativeBody).isSimulated) continue;
      if ((contact.getFixtureB().getBody() as NativeBody).isSimulated) continue;
      lists.m_contactList = unlink(contact, lists.m_contactList);
      contact.m_islandFlag = contact.m_toiFlag = false;
      contact.m_toiCount = 0;
    }
  }

  /** Drops the entries that removed fixtures leave behind until the next step. */
  compact(): void {
    const broadPhase = this.lists.m_broadPhase;
    broadPhase.m_moveBuffer = broadPhase.m_moveBuffer.filter((id) => id !== null);
  }

  private listContacts(body: NativeBody): void {
    const { lists } = this;
    const first = body.getContactList();
    for (let edge = this.isCreatingContact ? first?.next : first; edge; edge = edge.next) {
      if (edge.contact === this.dyingContact) continue;
      lists.m_contactList = link(edge.contact as PrivateContact, lists.m_contactList);
    }
  }
}
