import { posix } from "node:path";
import type { Codebase } from "../codebase.js";
import { append } from "../collections.js";
import type { CodeSymbol } from "../graph/types.js";
import { Factories } from "./data/factories.js";
import type { Model } from "./data/schemas.js";
import type { Dialect, Outliner } from "./dialect.js";
import { constructorOf } from "./evaluate/construction.js";
import type { Value } from "./evaluate/values.js";
import { guessTypes } from "./inputs/usage.js";
import {
  type ClassOutline,
  type Declaration,
  type FunctionOutline,
  namesOf,
  type Parameter,
  type Type,
} from "./outline.js";
import { type Resolved, resolveType } from "./resolve-type.js";
import { Secrets } from "./secrets.js";

/** A class with its ancestors in the project, nearest first, and the names of those outside it. */
export interface Lineage {
  classes: { symbol: CodeSymbol; outline: ClassOutline }[];
  outside: string[];
}

/** The project's code in one language, outlined on demand and once. */
export class Program {
  readonly factories: Factories;
  readonly secrets = new Secrets();
  /** Values of top-level variables, which every run shares and none may change. */
  readonly constants = new Map<string, Value>();
  readonly shared = new WeakSet<object>();
  private readonly outliners = new Map<string, Outliner | null>();
  private readonly declarations = new Map<CodeSymbol, Declaration | null>();
  private readonly lookups = new Map<string, CodeSymbol | null>();
  private readonly members = new Map<string, Map<string, CodeSymbol[]>>();
  private readonly lineages = new Map<CodeSymbol, Lineage>();
  private readonly parameters = new Map<CodeSymbol, Parameter[]>();
  private readonly enumerations = new Map<CodeSymbol, CodeSymbol[]>();
  private readonly methods = new Map<CodeSymbol, Map<string, CodeSymbol[]>>();
  private readonly types = new Map<Type, Resolved>();
  private packages: Map<string, string[]> | undefined;

  constructor(
    readonly code: Codebase,
    readonly dialect: Dialect,
    readonly schemas: ReadonlyMap<string, Model>,
  ) {
    this.factories = new Factories(this);
  }

  declarationOf(symbol: CodeSymbol): Declaration | undefined {
    return this.declarations.getOrInsertComputed(symbol, () => this.outline(symbol) ?? null) ?? undefined;
  }

  functionOf(symbol: CodeSymbol): FunctionOutline | undefined {
    const declaration = this.declarationOf(symbol);
    return declaration?.kind === "function" ? declaration : undefined;
  }

  /** What calling a function or class takes, with a guess for each parameter that has no type. */
  parametersOf(symbol: CodeSymbol): Parameter[] {
    let parameters = this.parameters.get(symbol);
    if (parameters) return parameters;
    const { method, fields = [] } = constructorOf(symbol, this);
    const outline = method && this.functionOf(method);
    // Guessing asks for the parameters of callees, which may call back.
    this.parameters.set(symbol, outline?.parameters ?? []);
    parameters = outline
      ? guessTypes(outline, method.file.path, this)
      : fields.map((field) => ({ ...field, keywordOnly: true }));
    this.parameters.set(symbol, parameters);
    return parameters;
  }

  /** Go: the constants of a named type that are declared below it, which make it an enumeration. */
  constantsOf(type: CodeSymbol | undefined): CodeSymbol[] {
    if (!type || this.dialect.language !== "go") return [];
    return this.enumerations.getOrInsertComputed(type, () => {
      const symbols = this.code.graph.symbolsIn(type.file.path);
      const below = symbols.slice(symbols.indexOf(type) + 1);
      const end = below.findIndex((symbol) => {
        const declaration = symbol.definition.kind === "variable" ? this.declarationOf(symbol) : undefined;
        return (
          declaration?.kind !== "variable" ||
          declaration.type?.kind !== "named" ||
          declaration.type.names[0] !== type.name
        );
      });
      return below.slice(0, end < 0 ? undefined : end).filter(({ name }) => name !== "_");
    });
  }

  /** The classes of the product that extend it directly. */
  heirsOf(symbol: CodeSymbol): CodeSymbol[] {
    return this.code.graph
      .callersOf(symbol)
      .filter(({ definition, file }) => definition.kind === "class" && definition.bases && file.kind === "source")
      .slice(0, 5)
      .filter((heir) => this.lineageOf(heir).classes[1]?.symbol === symbol);
  }

  private outline(symbol: CodeSymbol): Declaration | undefined {
    if (symbol.node < 0 || symbol.name === null) return undefined;
    const outliner = this.outliners.getOrInsertComputed(symbol.file.path, (path) => {
      const text = this.code.project.readText(path);
      const index = this.code.graph.indexOf(path);
      return text === null || !index || index.failure ? null : this.dialect.outliner(path, text, index);
    });
    return outliner?.(symbol);
  }

  lookup(path: string, names: string[]): CodeSymbol | undefined {
    const find = (): CodeSymbol | null => this.code.graph.lookup(path, names) ?? null;
    return this.lookups.getOrInsertComputed(`${path}\0${names.join(".")}`, find) ?? undefined;
  }

  /** A name from outside the project in full, as `os.path.join` for an imported `join`. */
  externalName(path: string, [first, ...rest]: string[]): string {
    const imported = this.code.graph.indexOf(path)?.imports.find((one) => one.local === first);
    if (!imported) return [first, ...rest].join(".");
    const module = imported.specifier.replace(/^node:/, "");
    if (imported.name !== "*" && imported.name !== "default") return [module, imported.name, ...rest].join(".");
    // Python's `import os.path` binds `os`.
    const binds = this.dialect.language === "python" && module.startsWith(`${first}.`) ? first : module;
    return [binds, ...rest].join(".");
  }

  resolve(type: Type): Resolved {
    return this.types.getOrInsertComputed(type, () => resolveType(type, this));
  }

  /** The files that share top-level names with this one: in Go its package. */
  filesAround(path: string): string[] {
    if (this.dialect.language !== "go") return [path];
    if (!this.packages) {
      this.packages = new Map();
      for (const file of this.code.project.files) {
        if (file.language !== "go" || file.path.endsWith("_test.go")) continue;
        append(this.packages, posix.dirname(file.path), file.path);
      }
    }
    return this.packages.get(posix.dirname(path)) ?? [path];
  }

  /** The symbols named `Owner.member`, inherited ones aside. */
  membersOf(owner: CodeSymbol): CodeSymbol[] {
    const files = this.filesAround(owner.file.path);
    const byOwner = this.members.getOrInsertComputed(files[0], () => {
      const groups = new Map<string, CodeSymbol[]>();
      for (const symbol of files.flatMap((path) => this.code.graph.symbolsIn(path))) {
        const dot = symbol.name?.lastIndexOf(".") ?? -1;
        if (symbol.name && dot > 0) append(groups, symbol.name.slice(0, dot), symbol);
      }
      return groups;
    });
    return byOwner.get(owner.name ?? "") ?? [];
  }

  /** The class, type or object of which it is a member. */
  ownerOf(symbol: CodeSymbol): CodeSymbol | undefined {
    const name = symbol.name?.slice(0, Math.max(0, symbol.name.lastIndexOf(".")));
    if (!name) return undefined;
    if (!name.includes(".")) return this.lookup(symbol.file.path, [name]);
    return this.code.graph.symbolsIn(symbol.file.path).find((one) => one.name === name);
  }

  /** The nearest method of this name, and the class that has it. `skip` leaves out that many nearest classes. */
  methodOf(owner: CodeSymbol, name: string, options: { skip?: number; setter?: boolean } = {}): CodeSymbol | undefined {
    const { classes } = this.lineageOf(owner);
    const holders = classes.length > 0 ? classes.map((one) => one.symbol) : [owner];
    for (const holder of holders.slice(options.skip)) {
      const byName = this.methods.getOrInsertComputed(holder, () =>
        Map.groupBy(this.membersOf(holder), (member) => member.definition.name),
      );
      const method = byName
        .get(name)
        ?.findLast(
          (member) =>
            member.definition.kind === "function" &&
            (this.functionOf(member)?.role === "setter") === (options.setter ?? false),
        );
      if (method) return method;
      // A Python class may override a method with any value.
      if (
        this.dialect.language === "python" &&
        this.lineageOf(holder).classes[0]?.outline.statics.some((field) => field.name === name)
      )
        break;
    }
    return undefined;
  }

  lineageOf(symbol: CodeSymbol): Lineage {
    let lineage = this.lineages.get(symbol);
    if (lineage) return lineage;
    lineage = { classes: [], outside: [] };
    this.lineages.set(symbol, lineage);
    const outline = this.declarationOf(symbol);
    if (outline?.kind !== "class") return lineage;
    lineage.classes.push({ symbol, outline });
    for (const expr of outline.bases) {
      const names = namesOf(expr);
      const base = names && this.lookup(symbol.file.path, names);
      const inherited = base && base !== symbol && this.lineageOf(base);
      if (inherited && inherited.classes.length > 0) {
        // A shared ancestor comes after all its heirs.
        const own = lineage.classes.filter((one) => !inherited.classes.some((other) => other.symbol === one.symbol));
        lineage.classes = [...own, ...inherited.classes];
        lineage.outside.push(...inherited.outside);
      } else lineage.outside.push(names && !base ? this.externalName(symbol.file.path, names) : expr.text);
    }
    return lineage;
  }
}
