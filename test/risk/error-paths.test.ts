import { describe, expect, test } from "vitest";
import { gapsOf, goModule, lcov, pyproject, runOn, runOnChange, vitestManifest } from "../evidence/helpers.js";

const errorGaps = async (files, options = {}) => gapsOf(await runOn(files, options), "error_path_untested");

describe("JavaScript", () => {
  const source = `export class StockError extends Error {}
export class EmptyShelf extends StockError {}
export function take(count, held) {
  if (count < 1) throw new RangeError("count must be positive");
  if (held === 0) {
    throw new EmptyShelf(\`nothing left of \${count} items\`);
  }
  return held - count;
}
export function put(count) {
  if (count > 99) throw new RangeError("too many");
  return count;
}
`;
  const project = (body, more = "") => ({
    "package.json": vitestManifest,
    "stock.js": source + more,
    "stock.test.js": `import assert from "node:assert";
import { expect, test } from "vitest";
import * as stock from "./stock.js";
import { EmptyShelf, StockError, put, take } from "./stock.js";
test("works", () => expect(take(2, 5) + put(3)).toBe(6));
test("fails", async () => {
  ${body}
});
`,
  });
  const RANGE = "take RangeError: count must be positive";
  const EMPTY = "take EmptyShelf: nothing left of … items";
  const PUT = "put RangeError: too many";

  test.each([
    ["expect(() => take(2, 5)).not.toThrow();", [PUT, EMPTY, RANGE]],
    ["assert.doesNotThrow(() => take(2, 5));", [PUT, EMPTY, RANGE]],
    ["expect(() => take(0, 5)).toThrow(RangeError);", [PUT, EMPTY]],
    ['expect(() => take(0, 5)).toThrow("must be positive");', [PUT, EMPTY]],
    ['expect(() => take(2, 0)).toThrow("nothing left of 2 items");', [PUT, RANGE]],
    ["expect(() =>\n take(2, 0),\n).toThrow(StockError);", [PUT, RANGE]],
    ['assert.throws(() => take(2, 0), EmptyShelf, "it should refuse");', [PUT, RANGE]],
    ["expect(() => take(0, 5)).toThrow();", [PUT]],
    ["await expect(async () => take(0, 5)).rejects.toThrow(RangeError);", [PUT, EMPTY]],
    ["try {\n take(0, 5);\n} catch (error) {\n expect(error).toBeDefined();\n}", [PUT]],
    ["const both = () => take(0, 5);\n expect(() => put(both())).toThrow(RangeError);", [EMPTY]],
    ["const refuse = () => put(100);\n expect(refuse).toThrow(RangeError);", [EMPTY, RANGE]],
  ])("%s", async (body, open) => {
    expect(await errorGaps(project(body))).toEqual(open);
  });

  test("an error is expected through a caller", async () => {
    const caller = "export function fill() {\n  return put(100);\n}\n";
    expect(await errorGaps(project('expect(() => stock.fill()).toThrow("too many");', caller))).toEqual([EMPTY, RANGE]);
  });

  test("an error that a caller turns into a result is undecided", async () => {
    const caller =
      "export function fits(n) {\n  try {\n    return put(n) > 0;\n  } catch {\n    return false;\n  }\n}\n";
    expect(await errorGaps(project("expect(stock.fits(100)).toBe(false);", caller))).toEqual([EMPTY, RANGE]);
  });

  test("an error of a returned function is expected wherever that is called", async () => {
    const maker = 'export const counter = () => (n) => {\n  if (n < 0) throw new RangeError("below zero");\n};\n';
    const body = "const shelf = [stock.counter()];\n expect(() => shelf[0](put(-1))).toThrow(/below/);";
    expect(await errorGaps(project(body, maker))).toEqual([EMPTY, RANGE]);
  });

  test("an error is expected by a helper in another file", async () => {
    const files = project("refuses(() => put(100));");
    files["stock.test.js"] += 'import { refuses } from "./test/helpers.js";\n';
    files["test/helpers.js"] = "export const refuses = (code) => expect(code).toThrow(RangeError);\n";
    expect(await errorGaps(files)).toEqual([EMPTY]);
  });

  test("coverage overrules what the tests seem to expect", async () => {
    const ran = "DA:4,1 DA:5,1 DA:6,0 DA:8,1 DA:11,1 DA:12,1 BRDA:4,0,0,1 BRDA:4,0,1,1";
    const files = { ...project("expect(() => take(0, 5)).toThrow();"), "lcov.info": lcov("stock.js", ran) };
    const { gaps } = await runOn(files, { coverage: ["lcov.info"], thresholds: { lines: 0 } });
    expect(gaps.filter((gap) => gap.gap_type === "error_path_untested")).toMatchObject([
      { line: 6, confidence: "high" },
      { line: 11, confidence: "medium" },
    ]);
  });

  test("a change answers for the errors of what it edits, and of nothing that it only impacts", async () => {
    const caller = 'export function fill(n) {\n  if (!n) throw new Error("none");\n  return put(n);\n}\n';
    const files = project("expect(stock.fill(5)).toBe(5);", caller);
    const report = await runOnChange(files, { "stock.js": files["stock.js"].replace("99", "98") });
    expect(gapsOf(report, "error_path_untested")).toEqual([PUT]);
  });
});

describe("Python", () => {
  const project = (body) => ({
    "pyproject.toml": pyproject,
    "stock.py": `class Shelf:
    def __init__(self, size):
        if size < 1:
            raise ValueError("size must be positive")
        self.size = size

    def find(self, name):
        if not name:
            raise KeyError(name)
        if name == "all":
            raise NotImplementedError
        try:
            return int(name)
        except TypeError as error:
            raise error
`,
    "test_stock.py": `import unittest
import pytest
from stock import Shelf

class TestShelf(unittest.TestCase):
    def test_finds(self):
        assert Shelf(5).find("1") == 1

    def test_fails(self):
        ${body.replaceAll("\n", "\n        ")}
`,
  });
  const SIZE = "Shelf.__init__ ValueError: size must be positive";
  const KEY = "Shelf.find KeyError";

  test.each([
    ["pass", [SIZE, KEY]],
    ['with pytest.raises(ValueError, match=r"size must be \\w+"):\n    Shelf(0)', [KEY]],
    ['with pytest.raises(ValueError, match="invalid literal"):\n    Shelf(5).find("x")', [SIZE, KEY]],
    ['with self.assertRaises(LookupError):\n    Shelf(5).find("")', [SIZE]],
    ["self.assertRaises(ValueError, Shelf, 0)", [KEY]],
    ['with pytest.raises((KeyError, ValueError)):\n    Shelf(0).find("")', []],
    ['try:\n    Shelf(5).find("")\nexcept KeyError:\n    pass', [SIZE]],
  ])("%s", async (body, open) => {
    expect(await errorGaps(project(body))).toEqual(open);
  });
});

describe("Go", () => {
  const project = (body) => ({
    "go.mod": goModule,
    "stock.go": `package depot

import (
	"errors"
	"fmt"
	"strconv"
)

var ErrEmpty = errors.New("empty")

func Parse(text string) (int, error) {
	if text == "" {
		return 0, ErrEmpty
	}
	if len(text) > 9 {
		return 0, fmt.Errorf("%q is too long", text)
	}
	count, err := strconv.Atoi(text)
	if err != nil {
		return 0, fmt.Errorf("parsing: %w", err)
	}
	return count, nil
}
`,
    "stock_test.go": `package depot

import (
	"errors"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestParse(t *testing.T) {
	_, err := Parse(input)
	${body}
}
`,
  });
  const EMPTY = "Parse ErrEmpty";
  const LONG = "Parse error: … is too long";

  test.each([
    ['if err != nil { t.Errorf("got %s", err.Error()) }', [EMPTY, LONG]],
    ["require.NoError(t, err)", [EMPTY, LONG]],
    ["if !errors.Is(err, ErrEmpty) { t.Fail() }", [LONG]],
    ['require.ErrorIs(t, err, ErrEmpty, "for no text")', [LONG]],
    ["if err != ErrEmpty { t.Fail() }", [LONG]],
    ["if err == nil { t.Fail() }", []],
    ["if (err != nil) != wantErr { t.Fail() }", []],
    ["require.Error(t, err)", []],
    ["if err != nil && !row.wantErr { t.Fail() }", []],
    ["defer func() { recover() }()", [EMPTY, LONG]],
  ])("%s", async (body, open) => {
    expect(await errorGaps(project(body))).toEqual(open);
  });
});
