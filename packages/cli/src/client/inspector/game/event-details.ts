import * as cc from '@copra/cc';
import type { LogRow } from '../messages';
import { idOf } from './node-ids';

export interface Details {
  /** A few words on what an event carries. */
  detail: string;
  /** What sets it apart from other streams of its type at its target. */
  stream?: unknown;
}

const round = (value: number): string => String(Math.round(value * 100) / 100);

function placeOf(event: { getUILocation(): cc.Vec2 }): string {
  const { x, y } = event.getUILocation();
  return `(${Math.round(x)}, ${Math.round(y)})`;
}

function describeGamepad({ gamepad }: cc.EventGamepad): string {
  if (!gamepad.connected) return `pad ${gamepad.deviceId} left`;
  const { x, y } = gamepad.leftStick.getValue();
  return `pad ${gamepad.deviceId}, left stick (${round(x)}, ${round(y)})`;
}

function describeInput(event: cc.Event): Details {
  if (event instanceof cc.EventTouch) {
    const id = event.getID();
    return { detail: `${id ? `finger ${id} ` : ''}${placeOf(event)}`, stream: id };
  }
  if (event instanceof cc.EventKeyboard) {
    return { detail: cc.KeyCode[event.keyCode] ?? `${event.keyCode}`, stream: event.keyCode };
  }
  if (event instanceof cc.EventAcceleration) {
    return { detail: `(${[event.acc.x, event.acc.y, event.acc.z].map(round).join(', ')})` };
  }
  if (event instanceof cc.EventGamepad) {
    return { detail: describeGamepad(event), stream: event.gamepad.deviceId };
  }
  if (event instanceof cc.EventPinch) return { detail: `scale ${round(event.scale)}` };
  if (event instanceof cc.EventRotate) return { detail: `${round(event.angle)}°` };
  if (event instanceof cc.EventSwipe) return { detail: event.direction };
  const hasPlace = event instanceof cc.EventMouse || event instanceof cc.EventGesture;
  return { detail: hasPlace ? placeOf(event) : '' };
}

/** The node of the other collider. A 3D event holds it, and a 2D contact passes it second. */
function otherNode(argument: unknown, second: unknown): cc.Node | undefined {
  return second instanceof cc.Component ? second.node : Object(argument).otherCollider?.node;
}

export function describeArgument(
  argument: unknown,
  second: unknown,
  kind: LogRow['kind'],
): Details {
  if (Object(argument).type === 'char') return { detail: String(Object(argument).text) };
  if (argument instanceof cc.Event) return describeInput(argument);
  if (argument instanceof cc.Node) return { detail: argument.name };
  if (kind === 'node') return { detail: '' };
  const other = kind === 'physics' && otherNode(argument, second);
  if (other) return { detail: `with ${other.name}`, stream: idOf(other) };
  if (typeof argument === 'number') return { detail: round(argument) };
  const plain = typeof argument === 'string' || typeof argument === 'boolean';
  return { detail: plain ? String(argument) : '' };
}
