/** A module that is fetched the first time it is asked for. */
export class Part<Module> {
  private module: Module | undefined;
  private loading: Promise<void> | undefined;

  constructor(
    private readonly fetch: () => Promise<Module>,
    private readonly onArrival: () => void,
  ) {}

  load(): Promise<void> {
    this.loading ??= this.fetch().then((module) => {
      this.module = module;
      this.onArrival();
    });
    return this.loading;
  }

  /** The module if it has arrived. Otherwise it is sent for. */
  get(): Module | undefined {
    if (!this.loading) void this.load();
    return this.module;
  }
}
