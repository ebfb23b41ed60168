/** A value that can be watched. It is replaced and never changed in place, so identity tells whether it is new. */
export class Store<T> {
  private readonly watchers = new Set<() => void>();

  constructor(private value: T) {}

  readonly get = (): T => this.value;

  readonly watch = (watcher: () => void): (() => void) => {
    this.watchers.add(watcher);
    return () => this.watchers.delete(watcher);
  };

  watchChanges(watcher: (before: T, after: T) => void): () => void {
    let known = this.value;
    return this.watch(() => {
      const before = known;
      known = this.value;
      watcher(before, known);
    });
  }

  set(value: T): void {
    if (Object.is(value, this.value)) return;
    this.value = value;
    for (const watcher of this.watchers) watcher();
  }

  update(change: (value: T) => T): void {
    this.set(change(this.value));
  }
}

const resets: (() => void)[] = [];

/** A store that belongs to one login, and is back at `initial` for the next. */
export function loginStore<T>(initial: T): Store<T> {
  const store = new Store(initial);
  resets.push(() => store.set(initial));
  return store;
}

export function resetLoginStores(): void {
  for (const reset of resets) reset();
}
