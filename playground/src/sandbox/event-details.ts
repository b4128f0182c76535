import * as cc from 'cc';
import type { LogRow } from '../protocol';
import { idOf } from './node-ids';

const round = (value: number): string => String(Math.round(value * 100) / 100);

/** A few words on what an event carries, and which of several like streams it belongs to. */
export function describeArgument(
  argument: unknown,
  kind: LogRow['kind'],
): { detail: string; stream?: unknown } {
  if (kind === 'physics') {
    const other: cc.Node | undefined = Object(argument).otherCollider?.node;
    if (other) return { detail: `with ${other.name}`, stream: idOf(other) };
  }
  if (argument instanceof cc.Node) return { detail: argument.name };
  if (kind === 'node') return { detail: '' };
  if (typeof argument === 'number') return { detail: round(argument) };
  const plain = typeof argument === 'string' || typeof argument === 'boolean';
  return { detail: plain ? String(argument) : '' };
}
