import { randomBytes } from "node:crypto";
import { mkdirSync, readdirSync, readFileSync, rmdirSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import type { TestLaunch } from "../frameworks/runners/commands.js";
import { RUNNERS } from "../frameworks/runners/registry.js";
import { assertSafePath } from "../io/safe-path.js";
import { childOf, nameOf, parentOf, relativeTo } from "../project/paths.js";
import type { Draft } from "../report/types/design.js";
import type { Attempt, PlannedStep, Session } from "./session.js";
import { hasFailed } from "./trial.js";

export interface DraftRuns {
  steps: PlannedStep[];
  /** The drafts with their status, and pinned if that was asked for. */
  run(): Promise<Draft[]>;
}

/** Where a draft's text is put, and the command that then runs it. */
interface Stage {
  file: string;
  launch: TestLaunch;
}

/** Made-up input may send a function into a loop, and the other drafts still want their turn. */
const DRAFT_LIMIT_MS = 120_000;

export function planDraftRuns(session: Session, drafts: Draft[], pin: boolean): DraftRuns {
  const staged = drafts.map((draft) => ({ draft, stage: stageFor(session, draft) }));
  return {
    steps: staged.map(({ stage }) => session.plan(stage.launch)),
    async run() {
      const tried: Draft[] = [];
      for (const { draft, stage } of staged) {
        tried.push(await tryDraft(session, stage, pin ? await pinned(session, stage, draft) : draft));
      }
      return tried;
    },
  };
}

async function pinned(session: Session, stage: Stage, draft: Draft): Promise<Draft> {
  const { OBSERVATIONS_VARIABLE, pinDrafts, probesOf } = await import("../drafts/pin.js");
  const [probe] = probesOf([draft]);
  if (!probe) return draft;
  const observe = async (): Promise<string> => {
    const file = path.join(session.newFolder(), "observations");
    writeFileSync(file, "");
    await runStaged(session, stage, probe.content, { [OBSERVATIONS_VARIABLE]: file });
    return readFileSync(file, "utf8");
  };
  const first = await observe();
  return first ? (await pinDrafts([draft], [first, await observe()]))[0] : draft;
}

async function tryDraft(session: Session, stage: Stage, draft: Draft): Promise<Draft> {
  const { blocked, stopped, records, exitCode } = await runStaged(session, stage, draft.content);
  if (blocked || (stopped && session.stopped)) {
    const message = blocked ?? "The run was stopped before this draft was tried.";
    session.code.warn({ code: "draft_not_run", message, path: draft.path });
    return draft;
  }
  const failed = records?.filter(hasFailed) ?? [];
  const isLoaded = stopped || records?.some((record) => !(hasFailed(record) && record.isError));
  return { ...draft, status: !isLoaded ? "not_loadable" : failed.length > 0 || exitCode !== 0 ? "failing" : "passing" };
}

/** A draft runs under a name of its own, since its real one may be taken by an earlier draft that someone edited. */
function stageFor(session: Session, draft: Draft): Stage {
  const { project, graph } = session.code;
  const home = draft.move_to ?? draft.path;
  const setup = project.runnerFor(home, draft.framework);
  if (draft.framework !== "go test") {
    const copy = childOf(parentOf(home), `trial_${randomBytes(3).toString("hex")}_${nameOf(home)}`);
    const [launch] = RUNNERS[setup.name].launches({ setup, project, graph, paths: [relativeTo(setup.cwd, copy)] });
    return { file: path.join(project.root, copy), launch: { ...launch, setup, tests: [copy] } };
  }
  const folder = session.newFolder();
  const [file, overlay] = ["draft.go", "overlay.json"].map((name) => path.join(folder, name));
  writeFileSync(overlay, JSON.stringify({ Replace: { [path.join(project.root, home)]: file } }));
  const { launcher, flags } = setup.invocation;
  const operands = ["-run", "Draft$", `./${relativeTo(setup.cwd, parentOf(home))}`];
  return { file, launch: { setup, launcher, flags: [...flags, `-overlay=${overlay}`], operands, tests: [home] } };
}

async function runStaged(session: Session, { file, launch }: Stage, text: string, env = {}): Promise<Attempt> {
  const step = session.plan(launch);
  assertSafePath(session.code.project.root, file);
  const firstMade = mkdirSync(path.dirname(file), { recursive: true });
  try {
    writeFileSync(file, text, { flag: "wx" });
    return await session.attempt({ ...step, limitMs: DRAFT_LIMIT_MS, env: { ...step.env, ...env } });
  } finally {
    rmSync(file, { force: true });
    if (firstMade) removeEmptyFolders(path.dirname(file), firstMade);
  }
}

function removeEmptyFolders(innermost: string, outermost: string): void {
  if (readdirSync(innermost).length > 0) return;
  rmdirSync(innermost);
  if (innermost.length > outermost.length) removeEmptyFolders(path.dirname(innermost), outermost);
}
