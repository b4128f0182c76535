export interface RegistryObserver<T> {
  added(item: T): void;
  removed(item: T): void;
}

/** A set that one package fills and another follows. */
export class Registry<T> {
  private readonly members = new Set<T>();
  private observers: readonly RegistryObserver<T>[] = [];

  get items(): ReadonlySet<T> {
    return this.members;
  }

  add(item: T): void {
    if (this.members.has(item)) return;
    this.members.add(item);
    for (const observer of this.observers) observer.added(item);
  }

  delete(item: T): void {
    if (!this.members.delete(item)) return;
    for (const observer of this.observers) observer.removed(item);
  }

  /** Calls `observer` for the present members, then for each change. Returns a way to stop. */
  observe(observer: RegistryObserver<T>): () => void {
    this.observers = [...this.observers, observer];
    for (const item of this.members) observer.added(item);
    return () => {
      this.observers = this.observers.filter((each) => each !== observer);
    };
  }
}
