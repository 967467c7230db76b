import { quoted } from "../../design/notation.js";
import type { RouteCase } from "../../design/routes/cases.js";
import type { RouteDesign } from "../../design/routes/index.js";
import type { CodeSymbol } from "../../graph/types.js";
import type { DraftFile, DraftFolder } from "../folder.js";
import { isSafeToCall } from "../safety.js";
import type { DraftCase } from "../types.js";
import { type Access, accessTo, applicationOf } from "./application.js";

/** Drafts the requests of a route with the project's own client, or the visit of a page with its Playwright. */
export function draftRoute(symbol: CodeSymbol, route: RouteDesign, folder: DraftFolder): void {
  if (route.entry.kind === "page") {
    if (!symbol.file.workspace.runners.some(({ name }) => name === "playwright")) return;
    const file = folder.fileFor(symbol.file, { kind: "pages", runner: "playwright" });
    for (const one of route.cases) file.add(symbol, { ...headOf(one), ...visit(one, file) });
    return;
  }
  const application = applicationOf(route);
  // A Go test must live in the package of the function that it calls.
  const file = folder.fileFor(application && symbol.file.language === "go" ? application.file : symbol.file, {
    kind: "routes",
  });
  const access = accessTo(route, application, file);
  const isSafe = isSafeToCall(symbol, route.program.code.graph);
  for (const one of route.cases) {
    const unsafe =
      one.runsOtherCode && !isSafe ? "Stand in for what the handler calls, or give it a test's own" : undefined;
    file.add(symbol, {
      ...headOf(one),
      body: requests(one, access, file),
      isAsync: true,
      fixtures: access.fixtures,
      todo: access.todo ?? one.todo ?? unsafe,
    });
  }
}

function headOf({ shown }: RouteCase): Pick<DraftCase, "title" | "source"> {
  const title = shown.to_confirm ? shown.name : `${shown.expected} for ${shown.input}`;
  return { title: title.replaceAll("`", "").slice(0, 110), source: shown.source };
}

function requests(
  { sent, status, readBack, signsIn }: RouteCase,
  { client, setup, app }: Access,
  { writer, site }: DraftFile,
): string[] {
  const { names } = writer;
  const [response, second] = [names.variable("response"), names.variable("shown")];
  const lines = [
    ...setup,
    ...(signsIn
      ? [
          `${app}.force_login(${names.external("django.contrib.auth", "get_user_model")}().objects.create_superuser(${quoted("admin", names.quote)}))`,
        ]
      : []),
    ...client.send(sent, { names, app, response }),
    ...writer.check({ actual: client.status(response), is: "equal", expected: String(status) }),
  ];
  if (!readBack) return lines;
  const actual = client.holds(second, quoted(readBack.text, names.quote), names);
  return [
    ...lines,
    ...client.send(readBack.sent, { names, app, response: second }),
    ...writer.check({ actual, is: "equal", expected: site.source.language === "python" ? "True" : "true" }),
  ];
}

function visit({ sent, todo }: RouteCase, { writer }: DraftFile): Omit<DraftCase, "title" | "source"> {
  const { quote } = writer.names;
  const body = [
    "const errors = [];",
    `page.on(${quoted("pageerror", quote)}, (error) => errors.push(error.message));`,
    `const response = await page.goto(${quoted(sent.address, quote)});`,
    ...writer.check({ actual: "response.status()", is: "equal", expected: "200" }),
    ...writer.check({ actual: "errors", is: "alike", expected: "[]" }),
  ];
  return { body, isAsync: true, fixtures: ["page"], todo };
}
