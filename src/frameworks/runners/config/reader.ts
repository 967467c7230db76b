import type { Node, Program } from "oxc-parser";
import { parseJavaScript } from "../../../languages/javascript/parse.js";
import { readData } from "../../../project/manifests/data.js";
import { languageOf } from "../../../project/names.js";
import { parentOf } from "../../../project/paths.js";
import type { FileTree } from "../../../project/types.js";
import type { Warn } from "../../../report/types/common.js";
import { findScripts } from "../setup.js";
import { Evaluator, type ModuleContext, memberOf, type Scope } from "./evaluate.js";
import { isPlain, UNKNOWN } from "./values.js";

const STEPS_PER_CONFIG = 20_000;

export interface Config {
  value: unknown;
  /** The file itself, and the project's files from which it takes values. */
  files: string[];
}

interface Module {
  scope: Scope;
  evaluator: Evaluator;
  /** What `export default` or `module.exports` gives. */
  main: Node | undefined;
}

/** Reads config files of any format without running them. */
export class ConfigReader {
  private readonly configs = new Map<string, Promise<Config>>();
  private readonly programs = new Map<string, Promise<Program | null>>();

  constructor(
    private readonly tree: FileTree,
    private readonly warn: Warn,
  ) {}

  read(path: string): Promise<Config> {
    return this.configs.getOrInsertComputed(path, async () => {
      const files = new Set<string>();
      const value = await this.exportOf(path, "default", { files, budget: { steps: STEPS_PER_CONFIG } });
      return { value, files: [...files] };
    });
  }

  private async exportOf(path: string, name: string, reading: Reading): Promise<unknown> {
    reading.files.add(path);
    if (!languageOf(path)) return pick(await readData(this.tree, path, this.warn), name);
    const module = await this.moduleAt(path, reading);
    if (!module) return UNKNOWN;
    const { scope, evaluator, main } = module;
    if (name !== "default" && scope.has(name)) return scope.get(name)?.();
    if (!main) return UNKNOWN;
    const value = await evaluator.evaluate(main, scope);
    return reading.files.values().next().value === path ? evaluator.settle(value) : pick(value, name);
  }

  private async moduleAt(path: string, reading: Reading): Promise<Module | null> {
    const program = await this.programs.getOrInsertComputed(path, async () => {
      const text = this.tree.readText(path);
      return text === null ? null : (await parseJavaScript(path, text)).program;
    });
    if (!program) return null;
    const load = async (specifier: string, name = "default"): Promise<unknown> => {
      const [file] = specifier.startsWith(".") ? findScripts(this.tree, parentOf(path), [specifier]) : [];
      return file && reading.budget.steps-- > 0 ? this.exportOf(file, name, reading) : UNKNOWN;
    };
    const evaluator = new Evaluator({ file: `/${path}`, load, budget: reading.budget });
    const scope: Scope = new Map();
    for (const statement of program.body) {
      if (statement.type !== "ImportDeclaration") continue;
      for (const item of statement.specifiers) {
        const name = item.type === "ImportSpecifier" && "name" in item.imported ? item.imported.name : "default";
        scope.set(item.local.name, () => load(statement.source.value, name));
      }
    }
    evaluator.declare(program.body, scope);
    return { scope, evaluator, main: program.body.map(exportedBy).findLast(Boolean) };
  }
}

interface Reading extends Pick<ModuleContext, "budget"> {
  files: Set<string>;
}

function pick(value: unknown, name: string): unknown {
  return name === "default" ? value : isPlain(value) ? memberOf(value, name) : UNKNOWN;
}

function exportedBy(statement: Node): Node | undefined {
  if (statement.type === "ExportDefaultDeclaration") return statement.declaration;
  if (statement.type === "TSExportAssignment") return statement.expression;
  if (statement.type !== "ExpressionStatement" || statement.expression.type !== "AssignmentExpression") return;
  const { left, right } = statement.expression;
  const isExports = left.type === "MemberExpression" && "name" in left.property && left.property.name === "exports";
  return isExports ? right : undefined;
}
