import type { Codebase } from "../codebase.js";
import { RUNNERS } from "../frameworks/runners/registry.js";
import type { CodeSymbol } from "../graph/types.js";
import { DRAFT } from "../languages/index.js";
import { nameOf, parentOf } from "../project/paths.js";
import type { ProjectFile } from "../project/types.js";
import { redactText } from "../report/redact.js";
import type { RunnerName } from "../report/types/common.js";
import type { Draft } from "../report/types/design.js";
import { commandLine } from "../report/view/shell.js";
import { GoWriter } from "./go/writer.js";
import { ScriptWriter } from "./javascript/writer.js";
import { obstacleToLoading } from "./loading.js";
import { PythonWriter } from "./python/writer.js";
import { pathBetween, runnerNameOf, styleOf } from "./style.js";
import { freeName, oneLine } from "./text.js";
import type { DraftCase, DraftWriter, Site, Suite } from "./types.js";

/** Leads from a draft to what it was rendered from. As a symbol it survives copying, and stays out of the JSON. */
export const ORIGIN = Symbol("draft file");
export type RenderedDraft = Draft & { [ORIGIN]?: DraftFile };

/** One draft, as it is filled. */
export class DraftFile {
  readonly suites: Suite[] = [];
  /** What a person must still adjust. */
  readonly notes = new Set<string>();

  constructor(
    readonly site: Site,
    readonly writer: DraftWriter,
  ) {}

  add(target: CodeSymbol, one: DraftCase): void {
    const body = one.body.join("\n");

    // The report's redactor will change such a case, after which it cannot pass.
    const obstacle = redactText(body) !== body ? "Put in a made-up value for what was redacted" : this.site.obstacle;
    const checked = obstacle ? { ...one, todo: one.todo ?? obstacle, probe: undefined } : one;
    const suite = this.suites.find((other) => other.target === target);
    if (suite) suite.cases.push(checked);
    else this.suites.push({ target, cases: [checked] });
  }

  private header(): string[] {
    const { code, setup } = this.site;
    const { path, moveTo, comment } = this.writer;
    const place = pathBetween(this.site, setup.cwd, moveTo ?? path);
    const [launch] = setup.name === "go test" ? [] : RUNNERS[setup.name].launches({ ...code, setup, paths: [place] });
    const argv = launch
      ? [...launch.launcher, ...launch.flags, ...launch.operands]
      : ["go", "test", "-run", "Draft$", `./${parentOf(place)}`.replace(/\/\.$/, "")];
    const command = commandLine({ cwd: setup.cwd, argv, env: setup.invocation.env });
    return [
      DRAFT,
      "Review: the expected values come from the code, so they repeat its faults. Check each, and finish or delete the skipped cases.",
      moveTo ? `Run: move this file to ${moveTo}, then: ${command}` : `Run: ${command}`,
      `Adopt: ${moveTo ? "" : "move it to your other tests, and "}delete this header. Until then it counts as no evidence.`,
    ].map((line) => `${comment} ${oneLine(line)}`);
  }

  text(suites = this.suites, preamble: string[] = []): string {
    return this.writer.render(this.header(), preamble, suites);
  }

  async render(suites = this.suites): Promise<RenderedDraft> {
    const { path, moveTo } = this.writer;
    const content = redactText(this.text(suites));
    const cases = suites.flatMap((suite) => suite.cases);
    const open = cases.filter(({ todo }) => todo).length;
    return {
      path,
      framework: this.site.setup.name,
      syntax: (await this.writer.parses(content)) ? "checked" : "unverified",
      targets: suites.map(({ target }) => target.id),
      asserted_targets: suites.filter((suite) => suite.cases.some(({ todo }) => !todo)).map(({ target }) => target.id),
      asserting_cases: cases.length - open,
      todo_cases: open,
      ...(moveTo && { move_to: moveTo }),
      notes: [...this.notes],
      content,
      [ORIGIN]: this,
    };
  }
}

/** The drafts of one analysis: one for each source file and kind of test. */
export class DraftFolder {
  private readonly files = new Map<string, DraftFile>();
  private readonly tests: Map<RunnerName | undefined, ProjectFile[]>;
  /** In lower case, for file systems that ignore it. Python also wants each test module's name to be unique. */
  private readonly takenNames = new Set<string>();

  constructor(private readonly code: Codebase) {
    const tests = code.project.files.filter(
      ({ kind, path }) => kind === "test" && code.graph.indexOf(path)?.origin !== "draft",
    );
    this.tests = Map.groupBy(tests, ({ runner }) => runner?.name);
    for (const { path } of tests) this.takenNames.add(nameOf(path).toLowerCase());
  }

  /** `kind`, such as `routes`, sets a further draft for the same source apart. */
  fileFor(
    source: ProjectFile,
    { kind = "", runner = runnerNameOf(source) }: { kind?: string; runner?: RunnerName } = {},
  ): DraftFile {
    return this.files.getOrInsertComputed(`${source.path}\0${kind}`, () => {
      const { code } = this;
      const style = styleOf(code, source, this.tests.get(runner) ?? []);
      const setup =
        style.nearest?.workspace === source.workspace && style.nearest.runner
          ? style.nearest.runner
          : code.project.runnerFor(source.path, runner);
      const folders = source.path
        .replace(/\.\w+$/, "")
        .split("/")
        .filter((name) => name !== "src");
      const words = [...folders, kind].join(" ").match(/[A-Za-z\d]+/g) ?? ["code"];
      const obstacle = runner === "playwright" ? undefined : obstacleToLoading(code, source);
      const siteFor = (stem: string): Site => ({ code, source, setup, style, stem, obstacle });
      const Writer = source.language === "go" ? GoWriter : source.language === "python" ? PythonWriter : ScriptWriter;
      const fileName = (stem: string): string => {
        const { moveTo, path } = new Writer(siteFor(stem));
        return nameOf(moveTo ?? path).toLowerCase();
      };
      const stem = freeName(words.join("_").slice(-120), (one) => this.takenNames.has(fileName(one)));
      this.takenNames.add(fileName(stem));
      const file = new DraftFile(siteFor(stem), new Writer(siteFor(stem)));
      if (!style.nearest && source.workspace.runners.length === 0 && runner === "vitest")
        file.notes.add("The project has no test runner. Install `vitest`.");
      return file;
    });
  }

  /** A draft that does not parse would stop the project's tests, so it is left out. */
  async render(): Promise<Draft[]> {
    const drafts: Draft[] = [];
    for (const file of this.files.values()) {
      if (file.suites.length === 0) continue;
      const draft = await file.render();
      if (draft.syntax === "checked") drafts.push(draft);
      else
        this.code.warn({
          code: "draft_invalid",
          message: "The draft for this file is left out, because it is not valid code. Its design is in the plan.",
          path: file.site.source.path,
        });
    }
    return drafts;
  }
}
