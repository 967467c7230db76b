import { append } from "../collections.js";
import type { RunnerFinder } from "../frameworks/runners/index.js";
import { DRAFT } from "../languages/index.js";
import { IN_SOURCE } from "../languages/specifiers.js";
import type { SourceLanguage } from "../report/types/common.js";
import type { Request } from "../request/types.js";
import type { FolderRole } from "./folders.js";
import { globMatcher } from "./globs.js";
import {
  CERTAIN_TEST,
  CONFIG_ANYWHERE,
  CONFIG_CODE,
  CONFIG_DATA,
  DOUBTFUL_TEST,
  GENERATED_FILE,
  LIKELY_TEST,
  MIGRATION,
  PROSE,
  SUPPORT_FILE,
} from "./names.js";
import { childOf, isWithin, nameOf, parentOf, stemOf } from "./paths.js";
import { mayDeclareTests, surelyDeclaresTests } from "./test-signs.js";
import type { Claim, FileKind, FileTree, ProjectFile, RunnerSetup } from "./types.js";

/** This many files named as tests, none of which their runner takes, show that its config was misread. */
const MISREAD_AT = 3;

export function kindOfData(path: string, role: FolderRole): FileKind {
  const name = nameOf(path);
  if (role.vendored) return "vendored";
  if (role.generated) return "generated";
  if (role.fixtures || name.endsWith(".snap")) return "support";
  if (PROSE.test(name) && !name.endsWith(".ts") && (!role.tests || /^readme/i.test(name))) return "docs";
  if (CONFIG_DATA.test(name) || path.startsWith(".github/")) return "config";
  if (role.tests && !name.endsWith(".ts")) return "support";
  return role.docs ? "docs" : "other";
}

/** What a file's text must show for it to be a test. */
type Proof = "none" | "sign" | "sure";

/** The less its name, its folder and its runner speak for a file, the more its text must. */
function proofNeeded(
  { path, workspace }: ProjectFile,
  language: SourceLanguage,
  role: FolderRole,
  claim: Claim,
): Proof {
  const name = nameOf(path);
  if (CERTAIN_TEST.test(name)) return "none";
  const isLikely = LIKELY_TEST[language].test(name);
  if (claim === "collects" && !isLikely) return "sign";
  const isWholeSuite = name.startsWith("test.") && parentOf(path) === workspace.dir;
  const isDoubtful = !isLikely || (DOUBTFUL_TEST.test(name) && !isWholeSuite) || SUPPORT_FILE.test(name);
  // A JS test may leave the declaring to a library.
  if (claim === "collects" && role.tests)
    return language === "javascript" && /[_-]tests?\./.test(name) ? "none" : "sign";
  return isDoubtful || (language === "python" && claim === "accepts" && !role.tests) ? "sure" : "sign";
}

/** Decides the kind and the runner of code files. */
export class CodeClassifier {
  private readonly isDeclaredTest: (path: string) => boolean;
  private readonly isDeclaredSupport: (path: string) => boolean;
  private readonly rejected = new Map<RunnerSetup, ProjectFile[]>();

  constructor(
    private readonly request: Request,
    private readonly tree: FileTree,
    private readonly runners: RunnerFinder,
  ) {
    this.isDeclaredTest = globMatcher(".", request.testPatterns.tests);
    this.isDeclaredSupport = globMatcher(".", request.testPatterns.support);
  }

  classify(file: ProjectFile, language: SourceLanguage, role: FolderRole): void {
    const { path } = file;
    if (this.isUnreviewedDraft(path)) {
      file.language = null;
    } else if (this.isDeclaredSupport(path)) {
      file.kind = "support";
    } else if (this.isDeclaredTest(path)) {
      file.kind = "test";
      file.runner = this.runners.assign(file, this.runners.judge(file));
    } else {
      file.kind = this.kindByOrigin(path, role) ?? this.kindAsTestCode(file, language, role) ?? "source";
    }
    if (file.kind === "source" && this.isToolConfig(file)) file.kind = "config";
    if (file.kind === "source" && language === "javascript") file.runner = this.inSourceRunnerOf(file);
  }

  /** https://vitest.dev/guide/in-source */
  private inSourceRunnerOf(file: ProjectFile): RunnerSetup | null {
    const runner = this.runners.forSource(file);
    return runner && this.tree.readText(file.path)?.includes(IN_SOURCE) ? runner : null;
  }

  /** Configs are read and not run, so one that seems to leave out all of a project's tests is not believed. */
  reinstateRejected(files: ProjectFile[]): void {
    const working = new Set(files.map((file) => file.runner?.invocation));
    for (const [runner, rejected] of this.rejected) {
      if (working.has(runner.invocation) || rejected.length < MISREAD_AT) continue;
      for (const file of rejected) Object.assign(file, { kind: "test", runner });
    }
  }

  /** A draft becomes a test once its reviewer has removed the header. */
  private isUnreviewedDraft(path: string): boolean {
    if (!isWithin(this.request.draftsDir, path) && !this.request.ownPaths.includes(path)) return false;
    return this.tree.readText(path)?.slice(0, 500).includes(DRAFT) ?? false;
  }

  private kindByOrigin(path: string, role: FolderRole): FileKind | null {
    if (role.vendored) return "vendored";
    if (role.generated || GENERATED_FILE.test(nameOf(path))) return "generated";
    // The functions of a data migration are written by people.
    if (MIGRATION.test(path) && !/^def /m.test(this.tree.readText(path) ?? "")) return "generated";
    return this.runners.setupFiles.has(path) ? "support" : null;
  }

  private kindAsTestCode(file: ProjectFile, language: SourceLanguage, role: FolderRole): FileKind | null {
    const name = nameOf(file.path);
    const isCertain = CERTAIN_TEST.test(name);
    const isLikely = LIKELY_TEST[language].test(name);
    const otherwise =
      role.tests || isCertain || SUPPORT_FILE.test(name) || name.endsWith("_test.go") ? "support" : null;
    if (name === "conftest.py" || (language === "go" && !isLikely)) return otherwise;

    const { runner, claim } = this.runners.judge(file);
    const isCollected = claim === "collects";
    if (!isCollected && !isLikely && !role.tests) return otherwise;
    if (role.fixtures && !(isCollected && isLikely)) return otherwise;
    if (!this.declaresTests(file, language, runner, proofNeeded(file, language, role, claim))) return otherwise;
    // A Python runner is told the names of its files, and the others are modules of shared cases.
    if (language === "python" && !isLikely && !isCollected) {
      if (!this.isGatheredByPackage(file.path)) return otherwise;
      file.runner = this.runners.assign(file, { runner, claim: runner ? "accepts" : null });
      return "test";
    }
    if (claim === "rejects" && !this.runners.mayHaveOtherRunner(file)) {
      if (runner && isCertain) append(this.rejected, runner, file);
      return "support";
    }
    file.runner = this.runners.assign(file, { runner, claim });
    return "test";
  }

  /** A package of tests may import its modules, so that the runner finds their cases whatever their names. */
  private isGatheredByPackage(path: string): boolean {
    const gatherer = this.tree.readText(childOf(parentOf(path), "__init__.py")) ?? "";
    const starred = [...gatherer.matchAll(/^from [\w.]*?\b(\w+) import \*/gm)];
    return starred.some(([, module]) => module === stemOf(path));
  }

  private declaresTests(
    file: ProjectFile,
    language: SourceLanguage,
    runner: RunnerSetup | null,
    proof: Proof,
  ): boolean {
    if (proof === "none") return true;
    const text = this.tree.readText(file.path);
    if (proof === "sure") return surelyDeclaresTests(text ?? "", language);
    return text === null || mayDeclareTests(text, language, runner);
  }

  private isToolConfig({ path, workspace }: ProjectFile): boolean {
    const name = nameOf(path);
    const dir = parentOf(path);
    if (
      this.runners.configFiles.has(path) ||
      CONFIG_ANYWHERE.test(name) ||
      /(?:^|\/)docs?\/(?:source\/)?conf\.py$/.test(path)
    )
      return true;
    return (dir === workspace.dir || dir === ".") && CONFIG_CODE.test(name);
  }
}
