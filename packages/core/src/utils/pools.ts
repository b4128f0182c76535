/** Keeps objects for reuse. It makes a whole batch whenever it is empty. */
export class Pool<T> {
  readonly #free: T[] = [];
  readonly #create: () => T;
  readonly #batch: number;
  readonly #destroy: ((object: T) => void) | undefined;

  /** @param _shrinkThreshold Ignored: a pool never shrinks by itself. */
  constructor(
    create: () => T,
    elementsPerBatch: number,
    destroy?: (object: T) => void,
    _shrinkThreshold?: number,
  ) {
    this.#create = create;
    this.#batch = elementsPerBatch >= 1 ? elementsPerBatch : 1;
    this.#destroy = destroy;
    this.#fill();
  }

  alloc(): T {
    if (this.#free.length === 0) this.#fill();
    return this.#free.pop() as T;
  }

  free(object: T): void {
    this.#free.push(object);
  }

  freeArray(objects: readonly T[]): void {
    for (const object of objects) this.free(object);
  }

  /** Drops half of the free objects beyond one batch. */
  tryShrink(): void {
    this.#drop(Math.max(this.#batch, Math.ceil(this.#free.length / 2)));
  }

  /** Drops all free objects. */
  destroy(): void {
    this.#drop(0);
  }

  #fill(): void {
    for (let i = 0; i < this.#batch; i++) this.#free.push(this.#create());
  }

  #drop(kept: number): void {
    for (const object of this.#free.splice(kept)) this.#destroy?.(object);
  }
}

/** A list that is emptied and filled again without making new objects. */
export class RecyclePool<T> {
  /** Only the first `length` items are in use. */
  readonly data: T[] = [];
  readonly #create: () => T;
  readonly #destroy: ((object: T) => void) | undefined;
  #length = 0;

  constructor(create: () => T, size: number, destroy?: (object: T) => void) {
    this.#create = create;
    this.#destroy = destroy;
    this.resize(size);
  }

  get length(): number {
    return this.#length;
  }

  reset(): void {
    this.#length = 0;
  }

  /** Makes objects ahead, until there are `size`. */
  resize(size: number): void {
    while (this.data.length < size) this.data.push(this.#create());
  }

  /** Takes the next object into use. It still has its old values. */
  add(): T {
    this.resize(++this.#length);
    return this.data[this.#length - 1];
  }

  /** The last item takes the place of the removed one. */
  removeAt(index: number): void {
    if (!(index >= 0 && index < this.#length)) return;
    const last = --this.#length;
    [this.data[index], this.data[last]] = [this.data[last], this.data[index]];
  }

  destroy(): void {
    this.#length = 0;
    for (const object of this.data.splice(0)) this.#destroy?.(object);
  }
}
