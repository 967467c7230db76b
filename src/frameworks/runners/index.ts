import { tableAt } from "../../project/manifests/data.js";
import { parentOf } from "../../project/paths.js";
import type { Claim, FileTree, ProjectFile, RunnerSetup, Workspace } from "../../project/types.js";
import type { Workspaces } from "../../project/workspaces.js";
import type { RunnerName, Warn } from "../../report/types/common.js";
import { ConfigReader } from "./config/reader.js";
import { RUNNERS } from "./registry.js";
import { testCommandsOf } from "./scripts.js";
import type { Place, Runner } from "./types.js";

/** Runners that we do not drive. Their tests are evidence all the same, and get no command. */
const OTHER_RUNNERS = [
  "ava",
  "tap",
  "tape",
  "uvu",
  "jasmine",
  "karma",
  "qunit",
  "@web/test-runner",
  "@japa/runner",
  "@hapi/lab",
];
const WRITTEN_FOR_ANOTHER = /["'](bun:test|ava|tap|tape|uvu|qunit|@std\/[\w/]+)["']|\bDeno\.test\b|\bcy\.\w+\(/;

export interface Verdict {
  /** The one that makes the claim. */
  runner: RunnerSetup | null;
  claim: Claim;
}

/** Knows the runners of every workspace, and which of them takes a file. */
export class RunnerFinder {
  readonly setupFiles = new Set<string>();
  readonly configFiles = new Set<string>();
  private readonly candidates = new Map<Workspace, RunnerSetup[]>();
  private readonly defaults = new Map<string, RunnerSetup>();

  private constructor(
    private readonly tree: FileTree,
    private readonly workspaces: Workspaces,
  ) {}

  static async detect(tree: FileTree, workspaces: Workspaces, warn: Warn): Promise<RunnerFinder> {
    const finder = new RunnerFinder(tree, workspaces);
    const configs = new ConfigReader(tree, warn);
    for (const workspace of workspaces.all) {
      const place = { workspace, tree, configs, commands: testCommandsOf(tree, workspace) };
      for (const runner of inOrderOfUse(place)) workspace.runners.push(...(await runner.detect(place)));
      for (const setup of workspace.runners) {
        for (const path of setup.setupFiles) finder.setupFiles.add(path);
        // What a config imports may be product code.
        finder.configFiles.add(setup.source);
      }
    }
    return finder;
  }

  /** Asks the runners of the file's workspace, then those of the workspaces around it. */
  judge(file: ProjectFile): Verdict {
    const setups = this.candidatesFor(file);
    const claims: Claim[] = [];
    const collecting: RunnerSetup[] = [];
    for (const setup of setups) {
      // Of a runner's several setups, the first that collects the file gets it.
      claims.push(collecting.some(({ name }) => name === setup.name) ? null : setup.claim(file.path));
      if (claims.at(-1) === "collects") collecting.push(setup);
    }
    if (collecting.length > 0) return { runner: this.choose(file, collecting), claim: "collects" };
    const rejecting = setups.filter((_, at) => claims[at] === "rejects");
    const accepting = setups.find(
      (setup, at) => claims[at] === "accepts" && !rejecting.some(({ name }) => name === setup.name),
    );
    if (accepting) return { runner: accepting, claim: "accepts" };
    return rejecting.length > 0 ? { runner: rejecting[0], claim: "rejects" } : { runner: null, claim: null };
  }

  /** The runner that would run the tests in this source file, if it held any. */
  forSource(file: ProjectFile): RunnerSetup | undefined {
    return this.candidatesFor(file).find((setup) => setup.includesSource?.(file.path));
  }

  private candidatesFor(file: ProjectFile): RunnerSetup[] {
    return this.candidates.getOrInsertComputed(file.workspace, (workspace) =>
      this.workspaces.chainOf(workspace).flatMap((one) => one.runners),
    );
  }

  /** The runner of a test file. */
  assign(file: ProjectFile, { runner, claim }: Verdict): RunnerSetup | null {
    if (claim === "collects") return runner;
    // Mocha takes any file that it is given, also one that is meant for Karma.
    return claim === "accepts" && !this.mayHaveOtherRunner(file) ? runner : this.fallbackFor(file, claim);
  }

  /** Whether a file that our runners leave out may still be run, by one that we do not know. */
  mayHaveOtherRunner(file: ProjectFile): boolean {
    if (file.language !== "javascript") return false;
    const { workspace } = file;
    const hasOwnCommand = workspace.runners.length === 0 && "test" in tableAt(workspace.packageJson, "scripts");
    return hasOwnCommand || this.dependsOnOtherRunner(workspace) || this.isWrittenForAnother(file);
  }

  /** The runner of a test that no command or config covers: by the declared dependencies, or by its own text. */
  private fallbackFor(file: ProjectFile, claim: Claim): RunnerSetup | null {
    if (file.language === "javascript" && WRITTEN_FOR_ANOTHER.test(this.tree.readText(file.path) ?? "")) return null;
    const declared = this.declaredRunners(file.workspace);
    const matching = runnersFor(file.workspace).filter((runner) => this.isWrittenFor(runner, file));
    // Mocha's signature is an assertion library, and pytest also runs what is written for unittest.
    const certain = matching.find((runner) => runner.name === "node:test" || runner.name === "playwright");
    const likely = declared.find((one) => matching.includes(one)) ?? declared[0] ?? matching[0];
    const runner = certain ?? (claim === null ? likely : null);
    if (!runner) return null;
    // The project's own command knows its config and its loaders.
    const own = claim === "rejects" ? undefined : file.workspace.runners.find(({ name }) => name === runner.name);
    return own ?? this.defaultSetup(runner, file.workspace, file.path);
  }

  setupFor(path: string, name: RunnerName): RunnerSetup {
    const workspace = this.workspaces.of(parentOf(path), RUNNERS[name].language);
    const setups = this.workspaces
      .chainOf(workspace)
      .flatMap(({ runners }) => runners.filter((one) => one.name === name));
    const collecting = setups.find((setup) => setup.claim(path) === "collects");
    return collecting ?? setups[0] ?? this.defaultSetup(RUNNERS[name], workspace, path);
  }

  /** Lists with each workspace the runners of its tests first, and failing any, those that it would inherit. */
  assignToWorkspaces(files: ProjectFile[]): void {
    const tests = Map.groupBy(
      files.filter((file) => file.runner),
      (file) => file.workspace,
    );
    const lists = this.workspaces.all.map((workspace): [Workspace, RunnerSetup[]] => {
      const bySize = [...Map.groupBy(tests.get(workspace) ?? [], (file) => file.runner)].sort(
        (a, b) => b[1].length - a[1].length,
      );
      const own = [...new Set([...bySize.flatMap(([setup]) => setup ?? []), ...workspace.runners])];
      if (own.length > 0) return [workspace, own];
      const inherited = this.workspaces.chainOf(workspace).flatMap((one) => one.runners.slice(0, 1));
      const declared = this.declaredRunners(workspace).map((runner) => this.defaultSetup(runner, workspace, "."));
      return [workspace, [...inherited, ...declared].slice(0, 1)];
    });
    for (const [workspace, runners] of lists) workspace.runners = runners;
  }

  private choose(file: ProjectFile, setups: RunnerSetup[]): RunnerSetup {
    const [first] = setups;
    if (setups.length === 1) return first;
    if (file.language === "python") return setups.find((setup) => !setup.source.endsWith("conftest.py")) ?? first;
    const matching = setups.filter((setup) => this.isWrittenFor(RUNNERS[setup.name], file));
    return matching.find((setup) => setup.name === "playwright") ?? matching[0] ?? first;
  }

  private declaredRunners(workspace: Workspace): Runner[] {
    return this.workspaces
      .chainOf(workspace)
      .flatMap(({ dependencies }) =>
        runnersFor(workspace).filter((runner) => dependencies.has(runner.dependency ?? "")),
      );
  }

  private defaultSetup(runner: Runner, workspace: Workspace, testPath: string): RunnerSetup {
    return this.defaults.getOrInsertComputed(`${runner.name} ${workspace.dir}`, () => {
      const declaring = this.workspaces.chainOf(workspace).find((one) => one.dependencies.has(runner.dependency ?? ""));
      return runner.byDefault({ workspace, tree: this.tree }, declaring?.manifest ?? testPath);
    });
  }

  private dependsOnOtherRunner(workspace: Workspace): boolean {
    return this.workspaces.chainOf(workspace).some((one) => OTHER_RUNNERS.some((name) => one.dependencies.has(name)));
  }

  private isWrittenForAnother(file: ProjectFile): boolean {
    const written = [RUNNERS["node:test"].signature, RUNNERS.playwright.signature, WRITTEN_FOR_ANOTHER];
    return written.some((signature) => signature.test(this.tree.readText(file.path) ?? ""));
  }

  private isWrittenFor(runner: Runner, file: ProjectFile): boolean {
    return runner.signature.test(this.tree.readText(file.path) ?? "");
  }
}

/** Where two runners collect a file and its text does not tell, that of the likelier script gets it. */
function inOrderOfUse({ workspace, commands }: Place): Runner[] {
  const words = workspace.language === "javascript" ? commands.flatMap((command) => command.words) : [];
  const placeOf = ({ name }: Runner): number =>
    [...words, name].indexOf(name === "node:test" && words.includes("--test") ? "--test" : name);
  return runnersFor(workspace).sort((a, b) => placeOf(a) - placeOf(b));
}

function runnersFor({ language }: Workspace): Runner[] {
  return Object.values(RUNNERS).filter((runner) => runner.language === language);
}
