const QUIET_MS = 2000;

/**
 * Reports on a run once it has proved long. A terminal gets one line that is rewritten, and a log
 * file a new line now and then.
 * @param {number} total simulated seconds
 * @param {{ isTTY?: boolean, write(text: string): unknown }} stream
 */
export function progressReporter(total, stream = process.stderr) {
  let due = QUIET_MS;
  let showing = false;
  const clear = () => {
    if (showing) stream.write("\r\x1b[K");
    showing = false;
  };
  return {
    clear,
    /**
     * @param {number} done simulated seconds
     * @param {number} elapsedMs
     */
    update(done, elapsedMs) {
      if (elapsedMs < due || done >= total) return;
      due = elapsedMs + (stream.isTTY ? 250 : 5000);
      const left = Math.ceil(((total - done) * elapsedMs) / done / 1000);
      const text = `${done.toFixed(1)} of ${total} s simulated (${Math.floor((100 * done) / total)}%), about ${left} s left`;
      clear();
      stream.write(stream.isTTY ? text : `${text}\n`);
      showing = Boolean(stream.isTTY);
    },
  };
}
