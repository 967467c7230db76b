import type { Project } from "../../project/types.js";
import type { Location } from "../../report/types/common.js";
import type { Type } from "../outline.js";
import { prismaModels } from "./prisma.js";
import { sqlTables } from "./sql.js";

/** A record that a schema file declares, with the fields that one must give to create it. */
export interface Model extends Location {
  name: string;
  type: Type;
}

const OPENAPI = /(?:^|[/.])(?:openapi|swagger)[\w.-]*\.(?:json|ya?ml)$/i;
const MAX_SQL_FILES = 200;

/** `order_items`, `OrderItem` and `orderItem` name the same thing. */
export function subjectOf(name: string): string {
  return name
    .toLowerCase()
    .replace(/[^a-z\d]/g, "")
    .replace(/ies$/, "y")
    .replace(/(?<!s)s$|(?<=ss)es$/, "");
}

/** The models of the project's Prisma, SQL and OpenAPI files, by their subject. Prisma wins over SQL, and SQL over OpenAPI. */
export async function readSchemas(project: Project): Promise<Map<string, Model>> {
  const paths = project.files.filter(({ language, kind }) => !language && kind !== "vendored").map(({ path }) => path);
  const textOf = (path: string): string => project.readText(path) ?? "";
  const documents = paths.filter((path) => OPENAPI.test(path));
  const openApi = documents.length > 0 ? await import("./openapi.js") : undefined;
  const models = [
    ...documents.flatMap((path) => openApi?.openApiSchemas(path, textOf(path)) ?? []),
    ...paths
      .filter((path) => path.endsWith(".sql"))
      .slice(0, MAX_SQL_FILES)
      .flatMap((path) => sqlTables(path, textOf(path))),
    ...paths.filter((path) => path.endsWith(".prisma")).flatMap((path) => prismaModels(path, textOf(path))),
  ];
  return new Map(models.map((model) => [subjectOf(model.name), model]));
}
