import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { isSecretName, redactArgv, redactReport, redactText } from "../../src/report/redact.js";

// Put together here, so that no scanner takes this file for a leak.
const body = "a1B2c3D4e5F6g7H8i9J0k1L2m3N4o5P6q7R8";

describe("isSecretName", () => {
  test.each(
    "password user.passwd DB_PASS PGPASSWORD apiKey API_KEY x-api-key STRIPE_KEY clientSecret SECRET_KEY_BASE accessToken --auth-token Authorization".split(
      " ",
    ),
  )("%s is one", (name) => expect(isSecretName(name)).toBe(true));

  test.each(
    "key cacheKey CACHE_KEY author tokenType token.kind max_tokens tokenize passwordLength hasPassword passed bypass keyboard".split(
      " ",
    ),
  )("%s is none", (name) => expect(isSecretName(name)).toBe(false));
});

describe("redactText", () => {
  test.each([
    ['password !== "hunter22"', 'password !== "[REDACTED]"'],
    ["'hunter22' == user.password", "'[REDACTED]' == user.password"],
    ['const apiKey: string = "hunter22";', 'const apiKey: string = "[REDACTED]";'],
    ['var secret string = "hunter22"', 'var secret string = "[REDACTED]"'],
    ["token := `hunter22`", "token := `[REDACTED]`"],
    ['{ user: "ann", "password": "hunter\\"22" }', '{ user: "ann", "password": "[REDACTED]" }'],
    ['{\\"password\\":\\"hunter22\\"}', '{\\"password\\":\\"[REDACTED]\\"}'],
    ['headers["x-api-key"] != "hunter22"', 'headers["x-api-key"] != "[REDACTED]"'],
    ['os.getenv("SECRET", "hunter22")', 'os.getenv("SECRET", "[REDACTED]")'],
    ['process.env.API_TOKEN ?? "hunter22"', 'process.env.API_TOKEN ?? "[REDACTED]"'],
    ['expect(token).toBe("hunter22")', 'expect(token).toBe("[REDACTED]")'],
    ['login(name="ann", password=b"hunter22")', 'login(name="ann", password=b"[REDACTED]")'],
    ["pin === 482913", 'pin === "[REDACTED]"'],
    ["unlock(pin=482913)", 'unlock(pin="[REDACTED]")'],
    ["API_TOKEN=hunter22 node --test", "API_TOKEN=[REDACTED] node --test"],
    ["deploy --password hunter22 --fast", "deploy --password [REDACTED] --fast"],
    ["GET /a?api_key=hunter22&page=2", "GET /a?api_key=[REDACTED]&page=2"],
    ["Server=db;Password=hunter22;", "Server=db;Password=[REDACTED];"],
    ['connect("postgres://ann:hunter22@db/shop")', 'connect("postgres://[REDACTED]")'],
    ["https://ann:hun@ter22@example.com/a", "https://[REDACTED]@example.com/a"],
    ["Authorization: Bearer abc123.def456", "Authorization: Bearer [REDACTED]"],
    [`got ghp_${body}, sk-proj-${body}`, "got [REDACTED], [REDACTED]"],
    [`AKIA${body.slice(0, 16).toUpperCase()}`, "[REDACTED]"],
    [`eyJ${body}.${body}.${body}`, "[REDACTED]"],
    [`-----BEGIN RSA PRIVATE KEY-----\n${body}\n-----END`, "-----BEGIN RSA PRIVATE KEY-----[REDACTED]-----END"],
  ])("hides the secret in %s", (text, expected) => {
    expect(redactText(text)).toBe(expected);
    expect(redactText(expected)).toBe(expected);
  });

  test.each([
    "src/auth/token.ts:refreshToken",
    "src/auth/password.py:12",
    "test/sk-learn-compatibility-layer.test.ts",
    'token.type === "identifier"',
    'token === "("',
    'password = ""',
    'password = "aaaaaaa"',
    "login(name, password=password)",
    "login(\n    password=user.password,\n)",
    "const token = readToken(request);",
    'import { token } from "./token.js";',
    'isToken ? "first" : "second"',
    'throw new Error("password is required")',
    'its name has "password", which is no secret',
    'fail("invalid token: " + value + " in input")',
    "https://example.com:8080/a@b",
    "Basic authentication fails",
  ])("leaves %s alone", (text) => expect(redactText(text)).toBe(text));

  test("hides any secret that is bound to a name, whatever stands around it", async () => {
    const secret = fc.stringMatching(/^[A-Za-z0-9!#%*+/=@^_~ -]{0,30}$/).map((rest) => `Zq9${rest}x`);
    const around = fc.constantFrom("", "if (", 'name = "ann", ', "it's ", "a\n", '"', "key: ");
    const binding = fc.constantFrom(" = ", "=", ": ", " !== ", " := ");
    await fc.assert(
      fc.property(around, binding, secret, around, (before, sign, value, after) => {
        expect(redactText(`${before} password${sign}"${value}" ${after}`)).not.toContain("Zq9");
      }),
      { seed: 1 },
    );
  });

  test.each([
    'token="',
    "token=",
    '"',
    "a",
    "a-",
    "://a:",
    "eyJaaaaaaaa-",
    "Bearer a",
    "sk-",
    '\\"',
    "--token ",
    "key ",
  ])("takes linear time on a megabyte of %s", (unit) => {
    const started = process.cpuUsage();
    redactText(`password = ${unit.repeat(1_000_000 / unit.length)}`);
    expect(process.cpuUsage(started).user / 1000).toBeLessThan(2000);
  });
});

test("a command keeps its settings and loses its secrets", () => {
  const argv = [
    "cross-env",
    "NODE_ENV=test",
    "DB=h4sh-x",
    "mocha",
    "--token",
    "abc",
    "--api-key=abcd",
    "token.test.js",
  ];
  expect(redactArgv(argv).join(" ")).toBe(
    "cross-env NODE_ENV=test DB=[REDACTED] mocha --token [REDACTED] --api-key=[REDACTED] token.test.js",
  );
});

test("a report keeps its paths and ids, and the original keeps its commands", () => {
  const path = "src/token=refresh.js";
  const env = { NODE_OPTIONS: "--no-warnings", NODE_AUTH_TOKEN: "abc", CI: "1", ACCOUNT: "Ann-77" };
  const report = {
    gaps: [{ target: `${path}:f`, path, detail: 'secret == "hunter22"' }],
    designs: [{ data: [{ name: "password", value: '"hunter22"' }] }],
    run: { commands: [{ argv: ["node", "--test", path], env, tests: [path] }] },
  };
  const before = structuredClone(report);
  expect(redactReport(report)).toEqual({
    gaps: [{ target: `${path}:f`, path, detail: 'secret == "[REDACTED]"' }],
    designs: [{ data: [{ name: "password", value: '"[REDACTED]"' }] }],
    run: {
      commands: [
        {
          argv: ["node", "--test", path],
          env: { ...env, NODE_AUTH_TOKEN: "[REDACTED]", ACCOUNT: "[REDACTED]" },
          tests: [path],
        },
      ],
    },
  });
  expect(report).toEqual(before);
});
