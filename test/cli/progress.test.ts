import { afterEach, beforeEach, expect, it, vi } from "vitest";
import { ProgressLine } from "../../src/cli/progress.js";

beforeEach(() => void vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout", "performance"] }));
afterEach(() => void vi.useRealTimers());

function makeLine() {
  const written = [];
  return { written, line: new ProgressLine({ columns: 80, write: (text) => written.push(text) }) };
}

it("shows nothing for a run under a second", () => {
  const { line, written } = makeLine();
  vi.advanceTimersByTime(900);
  line.update("index", 1, 2);
  line.clear();
  vi.advanceTimersByTime(900);
  expect(written).toEqual([]);
});

it("shows the stage after a second, redraws sparingly, and wipes itself", () => {
  const { line, written } = makeLine();
  line.update("index", 1, 900);
  vi.advanceTimersByTime(1000);
  line.update("index", 2, 900);
  line.update("link", 0, 0);
  line.clear();
  expect(written).toEqual(["\rReading files 1/900...\u001b[K", "\rFollowing calls...\u001b[K", "\r\u001b[K"]);
});
