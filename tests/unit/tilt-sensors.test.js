import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { Sensors } from "../../www/phone/sensors.ts";
import { createWakeLock } from "../../www/phone/wake-lock.ts";

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

async function open(overrides = {}) {
  const host = new EventTarget();
  Object.assign(host, {
    parent: host,
    isSecureContext: true,
    document: {},
    navigator: { maxTouchPoints: 0 },
    DeviceOrientationEvent: {},
    ...overrides,
  });
  const sensors = new Sensors(host, () => {});
  sensors.start();
  await vi.runAllTimersAsync();
  const tilt = (reading) =>
    host.dispatchEvent(Object.assign(new Event("deviceorientation"), reading));
  return { sensors, tilt };
}

const answering = (answer) => ({
  DeviceOrientationEvent: { requestPermission: async () => answer },
});

test.each([
  ["plain HTTP", { isSecureContext: false, DeviceOrientationEvent: undefined }, "insecure"],
  ["no event classes", { DeviceOrientationEvent: undefined }, "absent"],
  ["a silent desktop", answering("granted"), "absent"],
  ["an earlier refusal", answering("denied"), "denied"],
  ["no answer yet", answering("prompt"), "needs-tap"],
  ["a silent frame on a phone", { parent: {}, navigator: { maxTouchPoints: 5 } }, "blocked"],
  [
    "a frame without allow",
    { ...answering("granted"), document: { featurePolicy: { allowsFeature: () => false } } },
    "blocked",
  ],
])("%s", async (_name, host, access) => {
  expect((await open(host)).sensors.access).toBe(access);
});

test("a rejected request can be tried again, and is made before any await", async () => {
  const requestPermission = vi.fn().mockRejectedValue(new DOMException("", "NotAllowedError"));
  const { sensors, tilt } = await open({ DeviceOrientationEvent: { requestPermission } });
  await sensors.ask();
  expect(sensors.access).toBe("needs-tap");

  requestPermission.mockResolvedValue("granted");
  void sensors.ask();
  expect(requestPermission).toHaveBeenCalledTimes(3);
  tilt({ beta: 90, gamma: 0 });
  await vi.runAllTimersAsync();
  expect(sensors.access).toBe("live");
});

test("an all-null event is no sensor, and a late reading is one", async () => {
  const { sensors, tilt } = await open();
  tilt({ beta: null, gamma: null });
  expect(sensors.access).toBe("absent");
  tilt({ beta: 10, gamma: 0 });
  expect(sensors.access).toBe("live");
});

test("relayed readings count until the frame gets its own", async () => {
  const { sensors, tilt } = await open();
  sensors.relay({ beta: 0, gamma: 90 });
  expect(sensors.access).toBe("live");
  tilt({ beta: 0, gamma: -90 });
  sensors.relay({ beta: 0, gamma: 90 });
  sensors.motion.advance(1);
  expect(sensors.motion.felt[0]).toBeCloseTo(-1);
});

test("the wake lock is taken once, given back, and may be refused or missing", async () => {
  const release = vi.fn();
  const request = vi.fn().mockResolvedValue({ release });
  const keepAwake = createWakeLock({ wakeLock: { request } });
  for (const wanted of [true, true, false]) keepAwake(wanted);
  await vi.runAllTimersAsync();
  expect([request.mock.calls.length, release.mock.calls.length]).toEqual([1, 1]);

  request.mockRejectedValue(new DOMException("", "NotAllowedError"));
  for (const wanted of [true, false]) keepAwake(wanted);
  expect(() => createWakeLock({})(true)).not.toThrow();
  await vi.runAllTimersAsync();
  expect(release).toHaveBeenCalledTimes(1);
});
