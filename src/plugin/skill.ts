import { readFileSync } from "node:fs";
import path from "node:path";
import { packageRoot } from "../package.js";
import type { Context } from "./host.js";

const PROVIDER_PACKAGE: string = "@deepseek-ai/dsh-skill-filesystem";
const SKILL = "test-insight-runbook";

type ProviderClass = new (ctx: Context, control: unknown, options: object) => unknown;

export async function registerSkill(ctx: Context): Promise<void> {
  const skills = path.join(packageRoot, "skills");
  const Provider: ProviderClass | undefined = await import(PROVIDER_PACKAGE).then(
    (provider) => provider.FileSystemSkillProvider,
    () => undefined,
  );
  if (Provider) {
    const options = {
      providerName: "test-insight",
      includeDefaultRoots: false,
      customSkillDirs: [skills],
      watch: false,
    };
    ctx.skills.registerProvider((control) => new Provider(ctx, control, options));
    return;
  }

  // As when the package is linked into a profile, from where the host's packages do not resolve.
  ctx.logger?.warn(`test-insight: ${PROVIDER_PACKAGE} cannot be loaded, so ${SKILL} is registered directly.`);
  const folder = path.join(skills, SKILL);
  const [, frontMatter, content] = readFileSync(path.join(folder, "SKILL.md"), "utf8").split(/^---$(.*?)^---$/ms);
  const { description } = (await import("yaml")).default.parse(frontMatter);
  const resourceBase = { kind: "directory", path: folder };
  ctx.skills.register({ name: SKILL, description, source: "runtime", content: content.trim(), resourceBase });
}
