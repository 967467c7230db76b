import { append, words } from "../../collections.js";
import { Mark } from "../../graph/edges.js";
import { ANYTHING, type Def, type Unit } from "../../graph/model.js";
import { guessed, type Site, siteAt, Weight } from "../../graph/site.js";
import { HOLE, Use } from "../../languages/file-index.js";
import { holePattern } from "../../languages/holes.js";
import { nameOf } from "../../project/paths.js";
import type { Wiring } from "../wiring.js";
import { textsOf } from "./spelling.js";

const TEMPLATE_FILE =
  /(?:^|\/)(?:templates|jinja2)\/.*\.(?!py$|mo$|png$|jpe?g$|gif$|ico$|pdf$)\w+$|\.(?:html|jinja2?|j2)$/;
const NO_TEMPLATE = /(?:^|\/)(?:static|docs?|htmlcov)\//;
/** Django and its applications render these by themselves, whoever else names them. */
const BY_CONVENTION = /templates\/(?:(?:registration|admin|rest_framework|account|django)\/.*|\d{3}\w*\.html)$/;
/** An inline template may be cut off, so a tag need not be closed. */
const TAG = /\{([{%])((?:(?![%}]\}|\{[{%])[\s\S])*)/g;
/** An attribute that is read by its name, as in `map(attribute="total")`, `dictsort:"total"` or `regroup orders by month`. */
const NAMED_ATTRIBUTE =
  /(?:(?:\[|attribute ?=|(?:attr|groupby)\(|dictsort(?:reversed)?:) ?["']| by )(?:\w{1,80}\.){0,8}(\w+)/g;
/** Any loop may call its elements so. */
const GENERIC = /^(?:item|entry|row|line|record|result|element|object|option|choice|node|field|page)$/;
const BRANCHES = words("if for ifchanged");
/** They are given the name of a template, by position. */
const LOADERS = new Map([
  ["render", 1],
  ["TemplateResponse", 1],
  ["render_to_string", 0],
  ["get_template", 0],
  ["select_template", 0],
  ["render_template", 0],
]);

/** Django's and Jinja's templates call tags, filters and the methods of what they are given, for those who render them. */
export class Templates {
  /** Reached when any template is rendered. */
  readonly rendered: number;
  /** Tags and filters, by the name that templates use. */
  readonly helpers = new Map<string, Def[]>();
  /** Links each attribute that a template reads. `receiver` is the name before the dot, unless it says nothing. */
  onAttribute = (site: Site, _receiver: string, name: string): void =>
    this.wiring.linker.dispatch.member(site, ANYTHING, name, Use.Call);
  private readonly byFileName = new Map<string, string[]>();
  private readonly nodes = new Map<string, number>();
  private readonly owner: Def;

  constructor(
    private readonly wiring: Wiring,
    private readonly units: Unit[],
  ) {
    this.rendered = wiring.linker.edges.addNode();
    this.owner = units[0].defs[0];
    for (const { path, language } of wiring.program.project.files) {
      const isTemplate = language === null && TEMPLATE_FILE.test(path);
      if (isTemplate && (path.includes("templates/") || !NO_TEMPLATE.test(path)))
        append(this.byFileName, nameOf(path), path);
    }
  }

  /** Links a text if it names templates, or is one. */
  mention(site: Site, text: string): void {
    if (/\{[{%]/.test(text)) {
      this.parse(site, text, true);
      return;
    }
    if (text.includes(HOLE) ? !/\.\w+$|\w\/\0+$/.test(text) : !this.byFileName.has(nameOf(text))) return;
    const paths = this.named(text);
    for (const path of paths) this.render(text.includes(HOLE) || paths.length > 1 ? guessed(site) : site, path);
  }

  /**
   * Call once all texts are linked. A template that nothing names is found by a convention, or by a name that is not
   * known: from `fallback`, and from each call that is given such a name.
   */
  finish(fallback: number): void {
    const { edges } = this.wiring.linker;
    const all = [...this.byFileName.values()].flat();
    const unnamed = edges.addNode();
    const read = new Set<string>();
    const readNew = (): void => {
      for (const [path, node] of this.nodes) {
        if (read.has(path)) continue;
        read.add(path);
        this.parse(siteAt(node, this.owner, Weight.Step), this.wiring.program.project.readText(path) ?? "", false);
      }
    };
    readNew();
    const doubtful = guessed(siteAt(unnamed, this.owner, Weight.OnFailure));
    for (const path of all.filter((one) => !this.nodes.has(one) || BY_CONVENTION.test(one)))
      this.render(doubtful, path);
    readNew();
    edges.add(fallback, unnamed, Mark.Silent);
    for (const call of this.units.flatMap((unit) =>
      this.wiring.calls(unit, new Set([...LOADERS.keys(), "from_string"])),
    )) {
      const { term } = call;
      const name = term.get("template_name") ?? term.args[LOADERS.get(term.inner.name) ?? 0];
      if (name && textsOf(this.wiring, name).includes(HOLE))
        edges.add(call.owner.node, unnamed, Mark.Silent, call.line);
    }
  }

  private named(name: string): string[] {
    if (!name.includes(HOLE)) return (this.byFileName.get(nameOf(name)) ?? []).filter((path) => isNamed(path, name));
    const pattern = holePattern(`${HOLE}/${name}`);
    return [...this.byFileName.values()].flat().filter((path) => pattern.test(`/${path}`));
  }

  private render(site: Site, path: string): void {
    const { edges } = this.wiring.linker;
    const node = this.nodes.getOrInsertComputed(path, () => edges.addNode());
    edges.add(site.from, node, site.info, site.line);
  }

  private parse(start: Site, source: string, isInline: boolean): void {
    const { linker } = this.wiring;
    linker.edges.add(start.from, this.rendered, start.info | Mark.Silent);
    let depth = 0;
    for (const [, opener, body] of source.matchAll(TAG)) {
      const site = depth > 0 ? { ...start, info: start.info + Weight.Conditional } : start;
      const code = body.replace(/"[^"]*"|'[^']*'/g, '""');
      const tag = opener === "%" ? (/\w+/.exec(code)?.[0] ?? "") : "";
      if (BRANCHES.has(tag)) depth++;
      else if (BRANCHES.has(tag.replace(/^end/, ""))) depth--;
      for (const [, , name] of tag ? body.matchAll(/(["'])([^"'{}]+)\1/g) : []) this.mention(site, name);
      const filters = [...code.matchAll(/(?:\||^\s*filter\s)\s*(\w+)/g)].map(([, name]) => name);
      for (const name of [tag, ...filters]) for (const fn of this.helpers.get(name) ?? []) this.run(site, fn);
      for (const [, receiver, name] of code.matchAll(/\.(?<=(\w*)\.)([A-Za-z_]\w*)/g))
        this.onAttribute(site, GENERIC.test(receiver) ? "" : receiver, name);
      for (const [, name] of body.matchAll(NAMED_ATTRIBUTE)) this.onAttribute(site, "", name);
      // The rest of an inline template may be put together elsewhere.
      if (isInline && tag === "load") this.runLibraries(guessed(site), code.split(/\s+/));
    }
  }

  private runLibraries(site: Site, names: string[]): void {
    for (const fn of [...this.helpers.values()].flat()) {
      if (names.some((name) => name.includes(HOLE) || name === nameOf(fn.unit.module.key))) this.run(site, fn);
    }
  }

  private run(site: Site, fn: Def): void {
    this.wiring.load({ ...site, info: site.info | Mark.Silent }, fn.unit.file.path);
    this.wiring.linker.run(site, fn);
  }
}

/** A name starts at a folder of templates, where the file lies in one. */
function isNamed(path: string, name: string): boolean {
  const folder = `/${path}`.slice(0, -name.length);
  return (
    `/${path}`.endsWith(`/${name}`) &&
    (!path.includes("templates/") || /\/(?:\w*templates|jinja2)\/$/.test(folder) || name.includes("/"))
  );
}
