import { append } from "../../collections.js";
import type { Unit } from "../../graph/model.js";
import { guessed } from "../../graph/site.js";
import { foldersUpFrom, isWithin, nameOf, parentOf, resolveIn } from "../../project/paths.js";
import type { Wiring } from "../wiring.js";

/** It may be added to a folder such as `__dirname`, and may end in a glob. */
const PATH = /^(?:\0?\/)?([\w.-]+\/[\w./-]+?)(?:\/[\w.-]*\*\S*)?$/;

/** A test that names a file or a folder of sample code, as a plugin's or a template's, may have that code loaded. */
export function wireSamples(wiring: Wiring): void {
  const samples = new Map<string, Unit[]>();
  for (const unit of wiring.program.units) {
    if (unit.file.kind !== "support" || unit.semantics.isStatic) continue;
    for (const place of foldersUpFrom(unit.file.path)) append(samples, place, unit);
  }
  const byName = new Map<string, string[]>();
  for (const place of samples.keys()) append(byName, nameOf(place), place);
  for (const test of samples.size > 0 ? wiring.tests : []) {
    const named = placesNamedBy(test.unit, byName).flatMap((place) => samples.get(place) ?? []);
    for (const unit of new Set(named))
      if (unit.semantics === test.unit.semantics) wiring.handOut(guessed(wiring.startOf(test)), unit);
  }
}

/** A path is spelled whole, or part by part as the arguments of a `join`. */
function placesNamedBy({ file: { path, workspace }, index, texts }: Unit, byName: Map<string, string[]>): string[] {
  const places: string[] = [];
  for (const text of texts) {
    for (const place of byName.get(text) ?? [])
      if (isWithin(workspace.dir, place) && texts.has(nameOf(parentOf(place)))) places.push(place);
    const written = text.includes("/") && PATH.exec(text)?.[1];
    if (written && !index.imports.some(({ specifier }) => specifier === text))
      places.push(...[workspace.dir, parentOf(path)].map((from) => resolveIn(from, written)));
  }
  const isInnermost = (place: string): boolean => !places.some((other) => parentOf(other) === place);
  return places.filter((place) => !isWithin(place, path) && isInnermost(place));
}
