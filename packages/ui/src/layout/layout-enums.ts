export enum LayoutType {
  NONE,
  HORIZONTAL,
  VERTICAL,
  GRID,
}

export enum LayoutResizeMode {
  NONE,
  /** The node takes the size of its children. */
  CONTAINER,
  /** The children share the node's size or, in a grid, take `cellSize`. */
  CHILDREN,
}

export enum LayoutAxisDirection {
  HORIZONTAL,
  VERTICAL,
}

export enum LayoutVerticalDirection {
  BOTTOM_TO_TOP,
  TOP_TO_BOTTOM,
}

export enum LayoutHorizontalDirection {
  LEFT_TO_RIGHT,
  RIGHT_TO_LEFT,
}

export enum LayoutConstraint {
  NONE,
  FIXED_ROW,
  FIXED_COL,
}
