import { append, words } from "../../collections.js";
import { childOf, nameOf, parentOf, resolveIn } from "../../project/paths.js";
import type { Project, ProjectFile, Workspace } from "../../project/types.js";
import type { FileIndex, Import } from "../file-index.js";
import { type ModuleSystem, OUTSIDE, type Resolution } from "../semantics.js";

/** The build that counts as the usual one, so that a report is the same on every machine. */
const USUAL_TAGS = words("linux unix amd64 cgo gc");
const OTHER_PLATFORM =
  /_(?:aix|android|darwin|dragonfly|freebsd|illumos|ios|js|netbsd|openbsd|plan9|solaris|wasip1|windows|zos|386|arm|arm64|loong64|mips\w*|ppc64\w*|riscv64|s390x|wasm)(?:_amd64)?\.go$/;

/** A module is a package: a folder and a package clause. */
export class GoPackages implements ModuleSystem {
  private readonly byFolder = new Map<string, string[]>();
  private readonly resolved = new Map<string, Resolution>();
  private readonly modules: Workspace[];

  constructor(
    private readonly project: Project,
    private readonly indexes: ReadonlyMap<string, FileIndex>,
  ) {
    for (const { path, language } of project.files) {
      if (language === "go" && !path.endsWith("_test.go")) append(this.byFolder, parentOf(path), path);
    }
    this.modules = project.workspaces
      .filter(({ language, name }) => language === "go" && name)
      .sort((a, b) => (b.name as string).length - (a.name as string).length);
  }

  moduleOf(path: string): string {
    return childOf(parentOf(path), this.indexes.get(path)?.packageName ?? "");
  }

  resolve(from: ProjectFile, { specifier }: Import): Resolution {
    const owners = this.modules.filter(({ name }) => `${specifier}/`.startsWith(`${name}/`));
    const owner = owners.find(({ name }) => name === owners[0].name && name === from.workspace.name)
      ? from.workspace
      : owners[0];
    if (specifier.startsWith(".")) return this.packageIn(resolveIn(parentOf(from.path), specifier));
    if (!owner) return OUTSIDE;
    const found = this.packageIn(resolveIn(owner.dir, `.${specifier.slice((owner.name as string).length)}`));
    // A module of its own may live at a path below this one's, and be fetched like any other.
    const isRequired = (name: string): boolean => name !== owner.name && `${specifier}/`.startsWith(`${name}/`);
    return found.missing && [...from.workspace.dependencies].some(isRequired) ? OUTSIDE : found;
  }

  private packageIn(folder: string): Resolution {
    return this.resolved.getOrInsertComputed(folder, () => {
      const loads = (this.byFolder.get(folder) ?? []).filter((path) => this.indexes.get(path)?.packageName !== "main");
      if (loads.length === 0) return { ...OUTSIDE, missing: [folder, childOf(folder, `${nameOf(folder)}.go`)] };
      return { modules: [...new Set(loads.map((path) => this.moduleOf(path)))], loads };
    });
  }

  isPublic({ path }: ProjectFile): boolean {
    return this.indexes.get(path)?.packageName !== "main" && !/(?:^|\/)internal\//.test(path);
  }

  isVariant(path: string): boolean {
    if (this.project.byPath.get(path)?.kind === "test") return false;
    const constraint = this.indexes.get(path)?.directives.find((line) => line.startsWith("//go:build "));
    return OTHER_PLATFORM.test(path) || (constraint !== undefined && !holds(constraint.slice("//go:build ".length)));
  }
}

/** Evaluates a build constraint for the usual build, from its innermost brackets out. */
function holds(constraint: string): boolean {
  const isSet = (term: string): boolean =>
    term.startsWith("!") ? !isSet(term.slice(1)) : USUAL_TAGS.has(term) || term.startsWith("go1.");
  const flat = (text: string): boolean => text.split("||").some((all) => all.split("&&").every(isSet));
  let text = constraint.replace(/\s/g, "");
  for (let before = ""; before !== text;) {
    before = text;
    text = text.replace(/\(([^()]*)\)/g, (_, inner: string) => (flat(inner) ? "unix" : "none"));
  }
  return flat(text);
}
