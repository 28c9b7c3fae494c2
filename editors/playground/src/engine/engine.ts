import type { ProjectFile } from "../project/model";
import type { Reply, Requests } from "./protocol";

declare const WORKER_SOURCE: string;

/** The longest that one request may take. */
const PATIENCE_SECONDS = 60;

// From a blob, so that it also starts on a page from disk, and has the page's security policy.
const workerUrl = URL.createObjectURL(new Blob([WORKER_SOURCE], { type: "text/javascript" }));

/** The worker was ended before it answered, and has forgotten all that it held. */
export class Stopped extends Error {
  readonly isCancelled: boolean;

  /** Without a cause, the page has cancelled the work. */
  constructor(cause?: string) {
    super(`the work was stopped, because ${cause ?? "it is no longer needed"}`);
    this.isCancelled = cause === undefined;
  }
}

interface Pending {
  resolve(value: unknown): void;
  reject(error: Error): void;
}

/** A worker that runs the WebAssembly. It starts when it is first asked, and again after it has been stopped. */
export class Engine {
  private worker: Worker | undefined;
  private sentFiles: readonly ProjectFile[] | undefined;
  private readonly pending: Pending[] = [];
  private watchdog: number | undefined;

  constructor(
    private readonly module: WebAssembly.Module,
    private readonly files: () => readonly ProjectFile[],
  ) {}

  /** The answer is about the files as they are now. A refusal is an error whose message is for the user. */
  async ask<Name extends keyof Requests>(name: Name, parameters: Requests[Name][0]): Promise<Requests[Name][1]> {
    const files = this.files();
    const sent = files === this.sentFiles ? undefined : this.send({ files });
    this.sentFiles = files;
    const request = name.split(".").reduceRight<unknown>((inner, key) => ({ [key]: inner }), parameters);
    return (await Promise.all([this.send(request), sent]))[0] as Requests[Name][1];
  }

  /** Abandons any work in progress. */
  cancel(): void {
    if (this.pending.length > 0) {
      this.stop();
    }
  }

  private send(request: unknown): Promise<unknown> {
    this.worker ??= this.start();
    this.worker.postMessage(request);
    return new Promise((resolve, reject) => {
      if (this.pending.push({ resolve, reject }) === 1) {
        this.watch();
      }
    });
  }

  private start(): Worker {
    const worker = new Worker(workerUrl);
    worker.postMessage(this.module);
    worker.onmessage = ({ data }: MessageEvent<Reply>) => this.receive(data);
    worker.onerror = () => this.stop("the browser would not start a worker");
    return worker;
  }

  private receive(reply: Reply): void {
    if ("crash" in reply) {
      this.stop(`it ran out of memory or met a bug (${reply.crash})`);
      return;
    }
    const asked = this.pending.shift();
    this.watch();
    if ("error" in reply) {
      asked?.reject(new Error(reply.error));
    } else {
      asked?.resolve(reply.ok);
    }
  }

  private watch(): void {
    clearTimeout(this.watchdog);
    if (this.pending.length > 0) {
      const cause = `it took over ${PATIENCE_SECONDS} seconds; the \`wave\` command has no such limit`;
      this.watchdog = window.setTimeout(() => this.stop(cause), PATIENCE_SECONDS * 1000);
    }
  }

  private stop(cause?: string): void {
    clearTimeout(this.watchdog);
    if (this.worker) {
      this.worker.onmessage = null;
      this.worker.terminate();
    }
    this.worker = this.sentFiles = undefined;
    for (const asked of this.pending.splice(0)) {
      asked.reject(new Stopped(cause));
    }
  }
}
