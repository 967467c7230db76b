import { HOLE } from "../../../languages/file-index.js";
import type { AddressIndex } from "./address-index.js";
import { type Fit, fit, type Path, requestPath, routePath, underAnyPrefix } from "./paths.js";

/** One address of a route. */
export interface Address<T> {
  route: T;
  path: Path;
  /** It leaves out the prefixes of outer routers, as a test does that requests an inner one by itself. */
  isPartial: boolean;
}

export interface Match<T> {
  route: T;
  isSure: boolean;
}

/** A prefix that is not known is taken to be the one that the tests do not spell out either. */
export function addressesOf<T>(route: T, written: string, isPartial: boolean): Address<T>[] {
  const own = written.replace(/^(?:\/?\0+(?=\/|$))+/, "");
  const paths = [routePath(own)];
  // Without a fixed step of its own, a route is told from others by that prefix, as in `/${resource}/:id`.
  if (own !== written && paths[0].every(({ kind }) => kind === "open")) paths.push(routePath(`/:prefix${own}`));
  return paths.map((path) => ({ route, path, isPartial }));
}

/** The routes that a request may lead to. `isNear` says which inner routers the test can have by themselves. */
export function matchPath<T>(
  path: string,
  addresses: AddressIndex<Address<T>>,
  isNear: (route: T) => boolean,
): Match<T>[] {
  const hasBase = path.startsWith(HOLE);
  const own = hasBase ? path.replace(/^\0+/, "") : path;
  const strict = requestPath(own, false);
  const fits = fitAll(
    addresses.along(strict).filter(({ route, isPartial }) => !isPartial || isNear(route)),
    (offered) => fit(strict, offered),
  );
  const matches = ranked(fits);
  const isFirm = fits.some(([, found]) => !found.isLoose);
  if (isFirm && !hasBase) return matches;
  // The root can only be that of an inner router.
  if (strict.length === 0 && !hasBase)
    return ranked(fitAll(addresses.along(strict), (offered) => fit(strict, offered)));

  // The prefixes may be other than they seem: a proxy, a version, or a base that the client adds.
  const loose = underAnyPrefix(requestPath(own, !isFirm));
  const spelled = strict.filter(({ kind }) => kind === "text").length;
  const needed = isFirm ? spelled : fits.reduce((most, [, { texts }]) => Math.max(most, texts), Math.min(spelled, 1));
  const others = fitAll(addresses.sharing(loose, needed), (offered) => {
    const found = fit(loose, isFirm ? offered : underAnyPrefix(offered));
    return found && found.texts >= needed ? found : undefined;
  });
  const isSettled = matches.some(({ isSure }) => isSure) && fits.some(([, found]) => found.texts > 0 || !found.isLoose);
  return [...matches, ...ranked(others).map(({ route, isSure }) => ({ route, isSure: isSure && !isSettled }))];
}

function fitAll<T>(addresses: Address<T>[], fitTo: (offered: Path) => Fit | undefined): [T, Fit][] {
  const best = new Map<T, Fit>();
  for (const { route, path, isPartial } of addresses) {
    const found = fitTo(path);
    if (!found) continue;
    if (isPartial) found.score -= 0.5;
    if (found.score > (best.get(route)?.score ?? -Infinity)) best.set(route, found);
  }
  return [...best];
}

/** The route that fits best is the one requested. The others may come before it, or be passed on to. */
function ranked<T>(fits: [T, Fit][]): Match<T>[] {
  const top = fits.reduce((most, [, { score }]) => Math.max(most, score), -Infinity);
  const isAlone = fits.filter(([, { score }]) => score === top).length === 1;
  return fits.map(([route, { score, texts, isLoose }]) => ({
    route,
    isSure: score === top && (!isLoose || (isAlone && texts > 0)),
  }));
}
