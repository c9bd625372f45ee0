// Tilting involves no touches, so the screen would dim in the middle of play.

/** Returns a switch that keeps the screen on. It does nothing where wake locks are refused. */
export function createWakeLock(host: Navigator = navigator): (wanted: boolean) => void {
  let held: Promise<WakeLockSentinel | undefined> | undefined;
  return (wanted) => {
    if (wanted) {
      held ??= host.wakeLock?.request("screen").catch(() => undefined);
    } else {
      void held?.then((lock) => lock?.release());
      held = undefined;
    }
  };
}
