/** A syntax tree as plain data, which can pass between threads. */
export interface FlatTree {
  /** `NODE_SIZE` integers each, in the order of `NodeField`. A node follows its children, so the root is last. */
  nodes: Int32Array<ArrayBuffer>;
  comments: [start: number, end: number][];
  /** Set when the text has a syntax error. The tree then holds what could be recovered. */
  failure?: string;
}

export enum NodeField {
  Type,
  Field,
  Start,
  End,
  ChildCount,
  /** Where its first descendant is; without any, where it is itself. */
  First,
  /** Of a leaf's text, or of a branch's type and its keywords and signs. 0 if it is mere layout. */
  Hash,
}

export const NODE_SIZE = 7;
