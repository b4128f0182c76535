import type { Body, Contact, ContactImpulse, World } from 'planck';
import { Contact2DType } from '../../enums';
import type { World2D } from '../../world';
import { Box2DContact } from './contact';
import { isAtSeam } from './seams';
import { shapeOf } from './shape';

/** Turns planck's callbacks into the events of colliders and of the system. */
export class ContactEvents {
  /** The contacts that have had BEGIN_CONTACT, and no END_CONTACT yet. */
  private readonly begun = new Map<Contact, Box2DContact>();
  private readonly lateListeners = new Set<Body>();

  constructor(
    private readonly world: World2D,
    native: World,
  ) {
    native.on('begin-contact', (contact) => this.begin(contact));
    native.on('end-contact', (contact) => this.end(contact));
    native.on('pre-solve', (contact) => this.preSolve(contact));
    native.on('post-solve', (contact, impulse) => this.postSolve(contact, impulse));
  }

  /** Notes a body that may have started to listen while it touches something. */
  catchUp(body: Body): void {
    if (body.getContactList()) this.lateListeners.add(body);
  }

  /** Sends BEGIN_CONTACT to those bodies. */
  beginLate(): void {
    if (this.lateListeners.size === 0) return;
    const bodies = [...this.lateListeners];
    this.lateListeners.clear();
    for (const body of bodies) {
      for (let edge = body.getContactList(); edge; edge = edge.next) {
        if (edge.contact.isTouching()) this.begin(edge.contact);
      }
    }
  }

  private begin(native: Contact): void {
    const a = shapeOf(native.getFixtureA());
    const b = shapeOf(native.getFixtureB());
    if (a.isRemoved || b.isRemoved || !(a.isListening || b.isListening)) return;
    const known = this.begun.get(native);
    const contact = known ?? new Box2DContact(native, a.collider, b.collider);
    const toA = a.isListening && !contact.reachesA;
    const toB = b.isListening && !contact.reachesB;
    contact.reachesA ||= toA;
    contact.reachesB ||= toB;
    this.begun.set(native, contact);
    this.send(Contact2DType.BEGIN_CONTACT, contact, toA, toB, !known);
  }

  private end(native: Contact): void {
    const contact = this.begun.get(native);
    if (!contact) return;
    this.begun.delete(native);
    this.send(Contact2DType.END_CONTACT, contact, contact.reachesA, contact.reachesB, true);
    contact.native = null;
  }

  private preSolve(native: Contact): void {
    const contact = this.begun.get(native);
    if (contact) {
      this.sendWhileListening(Contact2DType.PRE_SOLVE, native, contact);
      if (contact.disabled || contact.disabledOnce) native.setEnabled(false);
      contact.disabledOnce = false;
    }
    if (isAtSeam(native)) native.setEnabled(false);
  }

  private postSolve(native: Contact, impulse: ContactImpulse): void {
    const contact = this.begun.get(native);
    if (!contact) return;
    contact.impulse = impulse;
    this.sendWhileListening(Contact2DType.POST_SOLVE, native, contact);
    contact.impulse = null;
  }

  private sendWhileListening(type: string, native: Contact, contact: Box2DContact): void {
    const toA = contact.reachesA && shapeOf(native.getFixtureA()).isListening;
    const toB = contact.reachesB && shapeOf(native.getFixtureB()).isListening;
    this.send(type, contact, toA, toB, toA || toB);
  }

  private send(
    type: string,
    contact: Box2DContact,
    toA: boolean,
    toB: boolean,
    toSystem: boolean,
  ): void {
    const { world } = this;
    const { colliderA: a, colliderB: b } = contact;
    if (toA) world.send(a, type, a, b, contact);
    if (toB) world.send(b, type, b, a, contact);
    if (toSystem) world.send(world.system, type, a, b, contact);
  }
}
