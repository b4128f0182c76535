// What the inspector's views and its part inside the game send to each other. In the playground the
// two are in different frames, so this is plain data.

/** The rows that the event log keeps. */
export const LOG_LENGTH = 200;
/** The rows that the inspector's tree shows, and the children that it lists for one node. */
export const TREE_LENGTH = 500;
export const TREE_CHILDREN = 50;

export interface NodeName {
  id: number;
  name: string;
}

export interface LogRow {
  id: number;
  frame: number;
  kind: 'pointer' | 'device' | 'physics' | 'node' | 'other';
  type: string;
  /** From the scene down to the target. Empty if the event has no node. */
  path: NodeName[];
  /** The receivers, in order. An `id` of 0 is no node, such as `input`. */
  stops: (NodeName & { phase: 'capture' | 'target' | 'bubble' | 'global' | 'other' })[];
  stopped: boolean;
  detail: string;
  /** How many events are folded into the row. In a report, how many since the last report. */
  count: number;
}

export interface TreeRow extends NodeName {
  depth: number;
  children: number;
  /** How many of its children are not listed, although it is expanded. */
  omitted: number;
  expanded: boolean;
  active: boolean;
  component: string;
}

type LocalVector = 'position' | 'eulerAngles' | 'scale';
export type VectorName = LocalVector | `world${Capitalize<LocalVector>}`;
export type FlagName = 'active' | 'visible' | 'touchEnabled' | 'userInteractionEnabled';

export interface NodeDetails extends NodeName {
  components: string[];
  /** False for the scene, which has no transform or flags to change. */
  editable: boolean;
  vectors: Record<VectorName, [number, number, number]>;
  flags: Record<FlagName, boolean>;
}

export type InspectorReport =
  | { type: 'notice'; message: string }
  | { type: 'log'; rows: LogRow[] }
  | { type: 'tree'; rows: TreeRow[]; selected: NodeDetails | null };

export type NodeCommand =
  | { type: 'select'; id: number }
  | { type: 'expand'; id: number; expanded: boolean }
  | { type: 'setAxis'; id: number; vector: VectorName; axis: 'x' | 'y' | 'z'; value: number }
  | { type: 'setFlag'; id: number; flag: FlagName; value: boolean };

export type InspectorCommand = NodeCommand | { type: 'highlight'; ids: number[] };
