import { append } from "../../../collections.js";
import { Mark, NO_NODE } from "../../../graph/edges.js";
import type { Def, Unit } from "../../../graph/model.js";
import { BLIND, guessed, type Site, siteAt, Weight } from "../../../graph/site.js";
import type { Mention } from "../../../graph/term.js";
import { HOLE } from "../../../languages/file-index.js";
import { holePattern } from "../../../languages/holes.js";
import type { Wiring } from "../../wiring.js";
import { NAMED } from "../spelling.js";
import { AddressIndex } from "./address-index.js";
import { type Address, addressesOf, type Match, matchPath } from "./match.js";
import { pathOf } from "./paths.js";

export interface Route {
  /** In upper case. Empty for any. */
  methods: string[];
  /** With all their prefixes. */
  paths: string[];
  /** Without the prefixes of outer routers. */
  partialPaths?: string[];
  /** The names that stand for its address, each after its namespaces and `:`. */
  names?: string[];
  /** The code that registers it. */
  owner: Def;
  /** What must have run for it to be served, the nearest first. Empty if it always is. */
  setUp: number[];
  /** Nothing is seen to mount its router, so it may be loaded in a way that is not seen either. */
  isAdrift?: boolean;
  /** Links what runs for a request that its guard refuses. False if that cannot be told from the rest. */
  linkDoor?: (door: Site) => boolean;
}

/** Whether a request goes to what the test has itself set up, or to a server that may, or must, run by itself. */
export type Range = "local" | "network" | "remote";

export interface Request {
  /** In upper case; a `HOLE` if it is not known. */
  method: string;
  address: string;
  range: Range;
  /** The test expects a guard to turn it away. */
  isRefused?: boolean;
}

interface Served extends Route {
  node: number;
  /** Where a refused request arrives. */
  door?: number;
}

/** The routes of one language, and the ways from requests to them. Add all routes before any request. */
export class RouteTable {
  readonly routes: Served[] = [];
  /** Reached by any request. */
  readonly requested: number;
  /** Reached by a test whose client follows redirects. */
  readonly follows: number;
  /** Following redirects leads to every address that the code makes, so also to that of a `Location` header. */
  followsAllAddresses = false;
  /** Tells the calls whose requests a test expects to be turned away. */
  isRefused: (call: Mention) => boolean = () => false;
  private readonly addresses: Address<Served>[] = [];
  private readonly byName = new Map<string, [string, Served][]>();
  private readonly byMethod = new Map<string, AddressIndex<Address<Served>>>();
  private readonly nodes = new Map<string, number>();
  private inner: Set<Unit> | undefined;
  private readonly near = new Map<Unit, Set<Unit>>();

  constructor(private readonly wiring: Wiring) {
    this.requested = wiring.linker.edges.addNode();
    this.follows = wiring.linker.edges.addNode();
  }

  /** Gives the site from which its handlers run. */
  add(route: Route): Site {
    const served = { ...route, node: this.wiring.linker.edges.addNode() };
    this.routes.push(served);
    for (const path of route.paths) this.addresses.push(...addressesOf(served, path, false));
    for (const path of route.partialPaths ?? []) this.addresses.push(...addressesOf(served, path, true));
    for (const name of route.names ?? [])
      append(this.byName, name.includes(HOLE) ? HOLE : lastPartOf(name), [name, served]);
    return siteAt(served.node, route.owner);
  }

  send(site: Site, request: Request, needs = NO_NODE): void {
    const { edges } = this.wiring.linker;
    const near = this.nearUnits(site.owner.unit);
    const key = `${request.range} ${request.isRefused === true} ${request.method} ${near.size > 0 ? site.owner.unit.file.path : ""} ${request.address}`;
    const node = this.nodes.getOrInsertComputed(key, () => {
      const sent = edges.addNode();
      edges.add(sent, this.requested, Mark.Silent);
      for (const match of this.matchesOf(request, near)) this.serve(sent, match, request);
      return sent;
    });
    edges.add(site.from, node, site.info, site.line, needs);
  }

  /** A request of which nothing is known. */
  sendAny(site: Site, range: Range, needs = NO_NODE): void {
    this.send(guessed(site), { method: HOLE, address: HOLE, range }, needs);
  }

  private serve(sent: number, { route, isSure }: Match<Served>, { range, address, isRefused }: Request): void {
    const { edges } = this.wiring.linker;
    const isAimed = !isUnknown(address);
    const info = isSure ? 0 : BLIND + (isAimed ? 0 : Weight.OnFailure);
    edges.add(sent, isRefused ? this.doorOf(route) : route.node, info, 0, route.setUp[0] ?? NO_NODE);
    if (range === "remote" || (isAimed && ((range === "network" && isSure) || route.isAdrift)))
      for (const node of route.setUp) edges.add(sent, node, (range === "remote" ? info : BLIND) | Mark.Silent);
  }

  private doorOf(route: Served): number {
    if (route.door === undefined) {
      const door = this.wiring.linker.edges.addNode();
      route.door = route.linkDoor?.(siteAt(door, route.owner)) ? door : route.node;
    }
    return route.door;
  }

  private matchesOf({ method, address }: Request, near: Set<Unit>): Match<Served>[] {
    const isAnyMethod = method === HOLE || /[?&]_method=/.test(address);
    const takes = ({ methods }: Route): boolean =>
      isAnyMethod || methods.length === 0 || methods.includes(method) || (method === "HEAD" && methods.includes("GET"));
    const byPath = (path: string): Match<Served>[] =>
      matchPath(
        path,
        this.byMethod.getOrInsertComputed(
          isAnyMethod ? HOLE : method,
          () => new AddressIndex(this.addresses.filter(({ route }) => takes(route))),
        ),
        ({ owner }) => near.has(owner.unit),
      );
    const [, name, rest] = address.replace(/[?#].*/s, "").split(NAMED);
    let matches: Match<Served>[];
    if (isUnknown(address)) matches = this.routes.map((route) => ({ route, isSure: false }));
    else if (name === undefined) matches = byPath(pathOf(address));
    else {
      matches = this.named(name);
      const longer = rest ? matches.flatMap(({ route }) => route.paths.map((path) => withHoles(path) + rest)) : [];
      matches = [...(rest && rest !== HOLE ? [] : matches), ...longer.flatMap(byPath)];
    }
    const taken = matches.filter(({ route }) => takes(route));
    const isOneOfMany = isAnyMethod && taken.filter(({ isSure }) => isSure).length > 1;
    return isOneOfMany ? taken.map(({ route }) => ({ route, isSure: false })) : taken;
  }

  private named(name: string): Match<Served>[] {
    const last = lastPartOf(name);
    const pattern = holePattern(last);
    const namesakes = last.includes(HOLE)
      ? [...this.byName].flatMap(([one, routes]) => (pattern.test(one) ? routes : []))
      : (this.byName.get(last) ?? []);
    const exact = namesakes.filter(([full]) => full === name);
    // The namespaces may be other than they seem.
    const alike = exact.length > 0 ? exact : namesakes.filter(([full]) => name.endsWith(full.replace(/.*:/, "")));
    // Some routes stand for a whole namespace, or have a name that is not known.
    const open = (this.byName.get(HOLE) ?? []).filter(([full]) =>
      name.includes(HOLE) ? mayBeAlike(full, name) : holePattern(full).test(name),
    );
    return [
      ...(alike.length > 0 ? alike : namesakes).map(([, route]) => ({ route, isSure: !last.includes(HOLE) })),
      ...open.map(([, route]) => ({ route, isSure: false })),
    ];
  }

  /** The files with inner routers that this one imports, or shares a package with. */
  private nearUnits(unit: Unit): Set<Unit> {
    this.inner ??= new Set(this.routes.filter((route) => route.partialPaths?.length).map(({ owner }) => owner.unit));
    return this.near.getOrInsertComputed(unit, () => {
      const { program } = this.wiring;
      const loaded = [...unit.index.imports.keys()].flatMap((id) => program.resolution(unit, id).loads);
      const units = [...unit.module.units, ...loaded.flatMap((path) => program.byPath.get(path) ?? [])];
      return new Set(units.filter((one) => this.inner?.has(one)));
    });
  }
}

export function isUnknown(address: string): boolean {
  const path = address.includes(NAMED) ? address.split(NAMED)[1] : pathOf(address);
  return (path.includes(HOLE) || /^[a-z]+:\/\/[^/]*\0$/.test(address)) && !/[^\0/]/.test(path);
}

function lastPartOf(name: string): string {
  return name.slice(Math.max(name.lastIndexOf(":"), name.lastIndexOf(".")) + 1);
}

function withHoles(path: string): string {
  return path.replace(/<[^<>]*>|\{[^{}]*\}/g, HOLE);
}

/** Two names with unknown parts can be the same, unless they start differently. */
function mayBeAlike(one: string, other: string): boolean {
  const [first, second] = [one, other].map((name) => name.slice(0, name.indexOf(HOLE)));
  return first.startsWith(second) || second.startsWith(first);
}
