// All that is left of a derivation's generated types once it runs.

export class IDerivation {
  constructor(_open: unknown) {}

  flush(): Promise<unknown[]> {
    return Promise.resolve([]);
  }

  startCommit(_commit: unknown): object {
    return {};
  }

  reset(): Promise<void> {
    return Promise.resolve();
  }
}
