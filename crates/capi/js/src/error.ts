/** What a {@link WavesmithError} is about. */
export type ErrorCode = "unknownName" | "asset" | "save" | "bound" | "internal";

/** A level or a save is not what the game needs. The call that threw changed nothing. */
export class WavesmithError extends Error {
  override readonly name = "WavesmithError";

  constructor(
    readonly code: ErrorCode,
    message: string,
  ) {
    super(message);
  }
}
