import * as fc from "fast-check";
import { describe, expect, it } from "vitest";
import { prismaModels } from "../../src/design/data/prisma.js";
import { sqlTables } from "../../src/design/data/sql.js";
import { matchingText } from "../../src/design/inputs/matching-text.js";
import { pairwise } from "../../src/design/inputs/pairwise.js";
import { designOf } from "./designing.js";

async function dataOf(files, target) {
  const { data } = await designOf(files, target);
  return data.map(({ name, value, source }) => `${source.path}:${source.line} ${name} = ${value}`);
}

describe.each([
  ["LF", "\n"],
  ["CRLF", "\r\n"],
])("minimal valid values, from files with %s", (_, newline) => {
  const saved = (files) =>
    Object.fromEntries(Object.entries(files).map(([name, text]) => [name, text.replaceAll("\n", newline)]));

  it("follow interfaces across files, and leave out what is optional", async () => {
    const files = {
      "types.ts":
        'interface Base { id: string }\nexport interface User extends Base { role: "admin" | "guest"; nick?: string; tags: string[] }',
      "a.ts": 'import type { User } from "./types";\nexport const f = (user: Omit<User, "tags">) => user.id;',
    };
    expect(await dataOf(saved(files), "a.ts:f")).toEqual(['types.ts:2 user = { id: "abc", role: "admin" }']);
  });

  it("keep a zod schema's limits", async () => {
    const source = `import { z } from "zod";
const Order = z.object({ mail: z.string().email(), qty: z.number().int().min(5), code: z.string().length(2), note: z.string().optional() });
export const f = (order: z.infer<typeof Order>) => order.qty;`;
    expect(await dataOf(saved({ "a.ts": source }), "a.ts:f")).toEqual([
      'a.ts:2 order = { mail: "user@example.com", qty: 5, code: "aa" }',
    ]);
  });

  it("come from the zod schema that parses an untyped input", async () => {
    const source =
      'import { z } from "zod";\nconst Order = z.object({ qty: z.number().min(5) });\nexport const f = (body: unknown) => Order.parse(body);';
    expect(await dataOf(saved({ "a.ts": source }), "a.ts:f")).toEqual(["a.ts:3 body = { qty: 5 }"]);
  });

  it("keep a pydantic model's limits", async () => {
    const source = `from pydantic import BaseModel, Field

class Order(BaseModel):
    qty: int = Field(..., gt=9)
    code: str = Field(min_length=5)
    note: str = ""

def f(order: Order):
    return order.qty
`;
    expect(await dataOf(saved({ "a.py": source }), "a.py:f")).toEqual(['a.py:3 order = Order(qty=10, code="aaaaa")']);
  });

  it("fill a Go struct", async () => {
    const files = {
      "go.mod": "module m\n",
      "a.go": "package m\n\ntype Order struct {\n\tID string\n\tQty int\n}\n\nfunc F(o *Order) int { return o.Qty }\n",
    };
    expect(await dataOf(saved(files), "a.go:F")).toEqual(['a.go:3 o = &Order{ID: "abc", Qty: 3}']);
  });

  it("come from the Prisma model that is written", async () => {
    const files = {
      "schema.prisma":
        "enum Role {\n  GUEST\n  ADMIN\n}\n\nmodel User {\n  id Int @id @default(autoincrement())\n  email String\n  role Role\n  bio String?\n  posts Post[]\n}\n",
      "a.ts": 'import { db } from "db";\nexport const f = (name: string) => db.user.create({ data: { name } });',
    };
    expect(await dataOf(saved(files), "a.ts:f")).toEqual([
      'schema.prisma:6 User = {"email":"user@example.com","role":"GUEST"}',
    ]);
  });

  it("come from the SQL table that is written", async () => {
    const files = {
      "schema.sql": `-- create table old (a int);
CREATE TABLE IF NOT EXISTS "order_items" (
  id serial PRIMARY KEY,
  price numeric(8, 2) NOT NULL CHECK (price >= 50), -- in cents, always
  state varchar(9) NOT NULL CHECK (state IN ('new', 'paid')),
  note text,
  UNIQUE (price, state)
);`,
      "a.py": 'def f(db):\n    db.execute("INSERT INTO order_items VALUES (1)")\n',
    };
    expect(await dataOf(saved(files), "a.py:f")).toContain('schema.sql:2 order_items = {"price":50,"state":"new"}');
  });

  it("come from the OpenAPI schema of an untyped parameter's name", async () => {
    const files = {
      "openapi.yaml": `components:
  schemas:
    Pet:
      required: [age, owner]
      properties:
        age: { type: integer, maximum: 15 }
        owner: { $ref: "#/components/schemas/Owner" }
        nick: { type: string }
    Owner:
      required: [id]
      properties:
        id: { type: string, format: uuid }
`,
      "a.js": "export const f = (pet) => pet.age;",
    };
    expect(await dataOf(saved(files), "a.js:f")).toContain(
      'openapi.yaml:3 Pet = {"age":15,"owner":{"id":"00000000-0000-4000-8000-000000000000"}}',
    );
  });
});

it("names the project's own factory first, and takes its values", async () => {
  const files = {
    "package.json": '{ "devDependencies": { "vitest": "4" } }',
    "a.ts": "export interface User { name: string; age: number }\nexport const f = (user: User) => user.age;",
    "test/helpers/users.ts": 'export const makeUser = (more = {}) => ({ name: "Ada", age: 36, ...more });',
  };
  expect(await dataOf(files, "a.ts:f")).toEqual([
    "test/helpers/users.ts:1 user = makeUser()",
    'a.ts:1 user = { name: "Ada", age: 36 }',
  ]);
});

describe("properties", () => {
  const options = { seed: 5, numRuns: 60 };

  it("a pairwise set has every pair", async () => {
    const hasEveryPair = (sizes) => {
      const rows = pairwise(sizes);
      const pairsIn = (a, b) => new Set(rows.map((row) => `${row[a]} ${row[b]}`)).size;
      return sizes.every((x, a) => sizes.every((y, b) => a === b || pairsIn(a, b) === x * y));
    };
    await fc.assert(
      fc.property(fc.array(fc.integer({ min: 1, max: 4 }), { minLength: 2, maxLength: 5 }), hasEveryPair),
      options,
    );
  });

  it("a text made for a pattern matches it", async () => {
    const atom = fc.constantFrom("a", "\\d", "[A-Z]", "\\.", "[^a-z]", "(x|yz)", "\\w", "(?:ab)");
    const pattern = fc
      .array(fc.tuple(atom, fc.constantFrom("", "+", "*", "?", "{2}", "{2,4}")), { maxLength: 6 })
      .map((parts) => `^${parts.flat().join("")}$`);
    await fc.assert(
      fc.property(pattern, (source) => new RegExp(source).test(matchingText(source))),
      options,
    );
  });

  it("the schema readers give only named models, whatever the text", async () => {
    const word = fc.constantFrom(
      "create table t (",
      "model M {\n",
      "}\n",
      ")",
      "(",
      ",",
      "'",
      "/*",
      "--",
      "\n",
      "a int",
      "enum E {\n",
    );
    const isRead = (text) =>
      [...sqlTables("a", text), ...prismaModels("a", text)].every(({ name, line }) => /^[tM]$/.test(name) && line >= 1);
    await fc.assert(
      fc.property(fc.array(word, { maxLength: 30 }), (parts) => isRead(parts.join(""))),
      options,
    );
  });
});
