import * as fc from "fast-check";
import { expect, test } from "vitest";
import { pathOfRegex } from "../../src/frameworks/entries/django/url-patterns.js";
import { AddressIndex } from "../../src/frameworks/entries/http/address-index.js";
import { addressesOf, matchPath } from "../../src/frameworks/entries/http/match.js";
import { HOLE } from "../../src/languages/file-index.js";

const matched = (path, ...routes) =>
  matchPath(path, new AddressIndex(routes.flatMap((route) => addressesOf(route, route, false))), () => false);
const word = fc.stringMatching(/^[a-c]{1,2}$/);
const steps = fc.array(fc.record({ text: word, isParameter: fc.boolean(), isHidden: fc.boolean() }), {
  minLength: 1,
  maxLength: 5,
});

test.each([":id", "{id}", "<id>", "[id]"])(
  "a request finds its route, whatever is unknown of it (%s)",
  async (parameter) => {
    const property = fc.property(steps, (parts) => {
      const route = `/${parts.map(({ text, isParameter }) => (isParameter ? parameter : text)).join("/")}`;
      const path = `/${parts.map(({ text, isHidden }) => (isHidden ? HOLE : text)).join("/")}`;
      expect(matched(path, "/other", route).map((match) => match.route)).toContain(route);
    });
    await fc.assert(property, { seed: 3 });
  },
);

test("a regular expression's route matches what the expression does", async () => {
  const parts = {
    "(?P<id>\\d+)": "12",
    "([^/]+)": "a.b",
    "(?P<rest>.*)": "a/b",
    "(?:up|down)": "up",
    "v\\d": "v2",
    "a\\.txt": "a.txt",
    "x(/y)?": "x",
    "posts?": "post",
  };
  const property = fc.property(
    fc.array(fc.constantFrom(...Object.keys(parts)), { minLength: 1, maxLength: 4 }),
    (pieces) => {
      const [regex, path] = [`^${pieces.join("/")}/$`, `${pieces.map((piece) => parts[piece]).join("/")}/`];
      expect(path).toMatch(new RegExp(regex.replace(/\?P<\w+>/g, "")));
      expect(matched(`/${path}`, pathOfRegex(regex, false))).not.toEqual([]);
    },
  );
  await fc.assert(property, { seed: 3 });
});

test("the closest route is the sure one, and a number is no word", () => {
  expect(matched("/orders/new", "/orders/:id", "/orders/new", "/orders/<int:id>", "/carts/:id")).toEqual([
    { route: "/orders/new", isSure: true },
    { route: "/orders/:id", isSure: false },
  ]);
});

test("many wildcards on both sides are matched without delay", () => {
  expect(matched(`/${`${HOLE}a/`.repeat(300)}z`, `/${"*/a/".repeat(300)}`)).not.toEqual([]);
});
