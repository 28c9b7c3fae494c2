const abandoned = new FinalizationRegistry<() => void>((free) => {
  free();
});

/** Owns something in the module's memory, which is freed by `dispose`, or else after this is collected. */
export class Handle {
  #address: number;
  readonly #owner: string;
  readonly #free: (address: number) => void;

  constructor(address: number, free: (address: number) => void, owner: string) {
    [this.#address, this.#free, this.#owner] = [address, free, owner];
    abandoned.register(this, free.bind(undefined, address), this);
  }

  get address(): number {
    if (this.#address === 0) throw new Error(`this ${this.#owner} has been disposed`);
    return this.#address;
  }

  dispose(): void {
    if (!abandoned.unregister(this)) return;
    this.#free(this.#address);
    this.#address = 0;
  }
}
