/** The times of one drawing of the world, in seconds. */
export interface Frame {
  /** Since the last. */
  elapsed: number;
  seconds: number;
  /** For what moves only for show. It stands still while motion is reduced. */
  ambient: number;
}

export const now = () => performance.now() / 1000;
